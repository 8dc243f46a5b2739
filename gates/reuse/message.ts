import { clip } from '../../base/text.js';
import type { Candidate } from '../../catalog/functions/catalog.lazy.js';
import { dryLine } from '../../catalog/functions/outline.js';
import type { Finding } from '../../engine/contract/verdict.js';
import type { ReuseFinding } from './findings.js';

export interface Audience {
  /** A file that is relative to the root, as the agent should be given it. */
  show(file: string): string;
  /** Where NEW lines go, as the agent should be given it. */
  sheet: string;
  sheetExists: boolean;
  /** Starts our command line. */
  command: string;
  /** The functions are in the file, or about to be. Otherwise the write waits for an answer. */
  isWritten: boolean;
  /** Why a sheet can't be read, as a sentence. */
  sheetFault?: string;
}

const SHORT_ENOUGH = 800;
const MAX_SUMMARY_LENGTH = 110;
const MAX_NAMED = 30;

function candidateLine({ file, name, signature, summary, exported, exactCopy }: Candidate): string {
  const facts = [exported ? 'exported' : 'not exported', ...(exactCopy ? ['same body'] : [])].join(', ');
  return `${dryLine(file, name)}  # ${signature} [${facts}] ${clip(summary, MAX_SUMMARY_LENGTH)}`.trimEnd();
}

/** As many candidates of each as keep the message short. Past that, the last functions lose theirs. */
export function asShown(findings: ReuseFinding[]): ReuseFinding[] {
  const lengthOf = (list: ReuseFinding[]): number =>
    list.flatMap(({ candidates }) => candidates.map(candidateLine)).join().length;
  const trimmed = (each: number, functions: number): ReuseFinding[] =>
    findings.map((found, place) => ({ ...found, candidates: found.candidates.slice(0, place < functions ? each : 0) }));
  if (findings.length === 1) return findings;
  const choices = [...[3, 2, 1].map((each) => trimmed(each, 5)), trimmed(1, 4)];
  return choices.find((choice) => lengthOf(choice) <= SHORT_ENOUGH) ?? trimmed(1, 3);
}

function namesOf(findings: ReuseFinding[]): string {
  const names = [...new Set(findings.map(({ added }) => clip(added.name, 200)))];
  return names.slice(0, MAX_NAMED).join(', ');
}

function listOf(findings: ReuseFinding[], { show, command }: Audience): string[] {
  const [first] = findings;
  const place = ({ added }: ReuseFinding): string => `${clip(added.name)} in ${show(added.file)}`;
  if (first && findings.length === 1)
    return [`${place(first)} may repeat what the project already has:`, ...first.candidates.map(candidateLine)];
  const file = findings.every(({ added }) => added.file === first?.added.file) ? first?.added.file : undefined;
  const shown = findings.filter(({ candidates }) => candidates.length > 0);
  const rest = findings.length - shown.length;
  return [
    `${findings.length} new functions${file ? ` in ${show(file)}` : ''} may repeat what the project already has.`,
    ...shown.flatMap((each) => [
      `For ${file ? clip(each.added.name) : place(each)}:`,
      ...each.candidates.map(candidateLine),
    ]),
    ...(rest > 0 ? [`For the other ${rest}, named below, look with: ${command} find NAME`] : []),
  ];
}

function nextStep(findings: ReuseFinding[], { sheet, sheetExists, isWritten }: Audience): string[] {
  const shown = findings.flatMap(({ added, candidates }) => candidates.map((each) => ({ ...each, added })));
  const use = `If ${shown.length > 1 ? 'one' : 'it'} fits, use it ${isWritten ? 'and remove yours' : 'instead'}`;
  const reach = shown.some(({ exported, file, added }) => !exported && file !== added.file)
    ? '; export or move it if need be'
    : '';
  const mayMove = !isWritten && shown.some(({ exactCopy }) => exactCopy);
  const add = sheetExists ? `add this line to ${sheet}` : `write this line to ${sheet}`;
  const several = findings.length > 1 ? ' (or one line for each)' : '';
  return [
    `${use}${reach}.${mayMove ? ' To move it, remove it from the old file first.' : ''} To keep yours, ${isWritten ? '' : 'first '}${add}${several}:`,
    `NEW: ${namesOf(findings)} - <why ${shown.length > 1 ? 'none of those will' : 'that one will not'} do>`,
  ];
}

/** One message for all of `findings`, none of which is waived. */
export function reuseMessage(findings: ReuseFinding[], audience: Audience): string {
  const shown = asShown(findings);
  const faults = new Set([audience.sheetFault, ...findings.map(({ fault }) => fault)].filter(Boolean));
  return [...listOf(shown, audience), ...nextStep(shown, audience), ...[...faults].slice(0, 3)].join('\n');
}

/** For a finished change. The step is the same for all findings, so it is said once. */
export function asFinding(
  { added, candidates, fault }: ReuseFinding,
  audience: Audience,
): Pick<Finding, 'message' | 'step'> {
  const opening = `${clip(added.name, 200)} may repeat what the project already has:`;
  const step = [
    `Where a DRY line fits, use that function and remove yours; export or move it if need be. To keep yours, ${audience.sheetExists ? 'add' : 'write'} a line like this to ${audience.sheet}:`,
    'NEW: <name> - <why none of those will do>',
    audience.sheetFault ?? [],
  ];
  return {
    message: [opening, ...candidates.map(candidateLine), fault ?? []].flat().join('\n'),
    step: step.flat().join('\n'),
  };
}
