/**
 * What a launcher hands to the package. Launchers are committed and outlive the release that wrote them, so no field
 * may be removed or change its meaning.
 */
export interface Invocation {
  /** The version of the launcher's format. */
  launcher: 1;
  /** The host that the hook is registered for. Another may be the sender. */
  host: string;
  via: 'project' | 'user' | 'plugin' | 'command';
  /** The project that holds the launcher. */
  root?: string;
  input: HookInput;
}

export interface HookInput {
  /** Undefined if there is a `fault`. */
  payload?: Record<string, unknown>;
  fault?: 'late' | 'too-large' | 'not-json';
  /** With `too-large`: the first and last few kilobytes. */
  ends?: string;
  /** With `too-large`: it is within the limit, but memory ran out. */
  limit?: 'memory';
}
