import { createProject } from './project.js';

export const INDEX_RULE = {
  paths: ['**/*.sql'],
  forbid: 'CREATE INDEX',
  unless: 'CONCURRENTLY',
  instead: 'Add CONCURRENTLY.',
};

export const badIndex = (name) => `CREATE INDEX ${name} ON t (${name});\n`;

export const ORIGINAL = `/** The distance from a point to a segment. */
export function distanceToSegment(point: number[], from: number[], to: number[]) {
  const dx = to[0] - from[0];
  const dy = to[1] - from[1];
  const along = ((point[0] - from[0]) * dx + (point[1] - from[1]) * dy) / (dx * dx + dy * dy);
  const clamped = Math.max(0, Math.min(1, along));
  return Math.hypot(point[0] - from[0] - clamped * dx, point[1] - from[1] - clamped * dy);
}
`;

export const COPY = ORIGINAL.replace(/^.*\n/, '').replace('distanceToSegment', 'gapToWall');

export const REWRITE = `export function pointSegmentDistance(p: number[], a: number[], b: number[]) {
  const dx = b[0] - a[0];
  const dy = b[1] - a[1];
  const lengthSquared = dx * dx + dy * dy;
  const t = Math.max(0, Math.min(1, ((p[0] - a[0]) * dx + (p[1] - a[1]) * dy) / lengthSquared));
  return Math.hypot(p[0] - a[0] - t * dx, p[1] - a[1] - t * dy);
}
`;

/** `sh put.sh FILE TEXT` appends to a file in a way that the shell analysis can't see. */
export const put = (file, text) => `sh put.sh ${file} '${text}'`;

/** A committed project with a `content` rule, and any other `gates`. */
export const changeProject = ({ gates, files, ...rest } = {}) =>
  createProject({
    config: { backgroundIndex: false, gates: { content: { rules: [INDEX_RULE] }, ...gates } },
    files: {
      'put.sh': 'mkdir -p "$(dirname "$1")"; printf %s "$2" >> "$1"\n',
      'db/old.sql': `${badIndex('old')}SELECT 1;\n`,
      'src/geometry.ts': ORIGINAL,
      ...files,
    },
    git: true,
    ...rest,
  });
