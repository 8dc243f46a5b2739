import type { AgentWork } from './agent-work.js';

/** Files are relative to the project's root. */
export interface Placed {
  gate: string;
  file: string;
  line: number;
  message: string;
  /** With `--history`. */
  commit?: string;
}

export interface VerifyFinding extends Placed {
  level: 'error' | 'warning';
}

/** What `verify` found, as `--format json` prints it. */
export interface Outcome {
  /** What was compared, in words. */
  compared: string;
  /** The project's folder in the repository. */
  project: string;
  /** How many files changed. With `--history`, the sum over the commits. */
  files: number;
  findings: VerifyFinding[];
  /** What `preflight-ignore` comments have excused. The message is the reason. */
  waivers: Placed[];
  /** What a reader must know beside the findings, such as that the policy changed. */
  notes: string[];
  policyChanged?: boolean;
  agents?: AgentWork;
  /** With `--history`, newest first. */
  commits?: { commit: string; subject: string }[];
}

export type Judged = Pick<Outcome, 'files' | 'findings' | 'waivers' | 'notes'>;

export const joinJudged = (parts: Judged[]): Judged => ({
  files: parts.reduce((sum, { files }) => sum + files, 0),
  findings: parts.flatMap(({ findings }) => findings),
  waivers: parts.flatMap(({ waivers }) => waivers),
  notes: [...new Set(parts.flatMap(({ notes }) => notes))],
});

export const shortId = (commit: string): string => commit.slice(0, 9);

/** Code hosts want a file's path from the top of the repository. */
export const inRepository = ({ project }: Outcome, file: string): string =>
  project === '.' ? file : `${project}/${file}`;

export const withCommit = ({ commit, message }: Placed): string =>
  commit ? `In ${shortId(commit)}: ${message}` : message;
