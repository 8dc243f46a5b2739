import type { LineRange, TextEdit } from '../../engine/contract/actions.js';

/** What a simulated agent asks for. */
export type Request =
  | { kind: 'read'; path: string; range?: LineRange }
  | { kind: 'write'; path: string; content?: string; edits?: TextEdit[] }
  | { kind: 'delete'; path: string }
  | { kind: 'shell'; command: string }
  | { kind: 'tool'; name: string };

/** One hook event of a simulated session. */
export interface Moment {
  phase: 'start' | 'before' | 'after';
  root: string;
  cwd: string;
  session: string;
  call: string;
  request?: Request;
  /** After the call: what the tool printed. */
  output?: string;
}

/** What a host makes of a reply. */
export interface Reply {
  denial?: string;
  advice?: string;
  /** Shown to the person. */
  notice?: string;
}

export interface ToolCall {
  tool?: string;
  input?: Record<string, unknown>;
}

const USUAL_NAMES = { read: 'Read', write: 'Write', shell: 'Bash', path: 'file_path', content: 'content' };

/** The request as a tool call. `own` holds the tools and arguments that a host names differently. */
export function toolCallOf(request: Request | undefined, own: Partial<typeof USUAL_NAMES> = {}): ToolCall {
  if (!request) return {};
  const names = { ...USUAL_NAMES, ...own };
  if (request.kind === 'tool') return { tool: request.name, input: {} };
  if (request.kind === 'shell') return { tool: names.shell, input: { command: request.command } };
  const file = { [names.path]: request.path };
  if (request.kind === 'delete') return { tool: 'Delete', input: file };
  if (request.kind === 'read')
    return { tool: names.read, input: { ...file, start_line: request.range?.from, end_line: request.range?.to } };
  const edits = request.edits?.map((edit) => ({
    old_string: edit.search,
    new_string: edit.replacement,
    replace_all: edit.all,
  }));
  return { tool: names.write, input: { ...file, [names.content]: request.content, edits } };
}
