import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

// A layer may import only those after it.
const LAYERS = ['cli', 'api', 'hosts', 'gates', 'shell', 'engine', 'catalog', 'state', 'base'];

const importsPointOneWay = LAYERS.slice(1).map((layer, index) => {
  const above = `^(\\.\\.\\x2f)+(${LAYERS.slice(0, index + 1).join('|')})\\x2f`;
  const message = `Imports point one way: ${LAYERS.join(' -> ')}.`;
  return {
    files: [`${layer}/**`],
    rules: {
      'no-restricted-imports': ['error', { patterns: [{ regex: above, message }] }],
      'no-restricted-syntax': ['error', { selector: `ImportExpression > Literal[value=/${above}/]`, message }],
    },
  };
});

export default defineConfig(
  globalIgnores(['**/dist/', 'test/clients/.cache/', 'plugins/*/.claude-plugin/types/']),
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error', 'prefer-const': 'error' } },
  {
    files: LAYERS.map((layer) => `${layer}/**/*.ts`),
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/consistent-type-imports': ['error', { disallowTypeAnnotations: false }],
      '@typescript-eslint/no-non-null-assertion': 'error',
    },
  },
  importsPointOneWay,
);
