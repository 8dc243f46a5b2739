// On globalThis, since bundles share no module state.
const MARK = Symbol.for('preflight-gate.hook');

export const markHookProcess = (): void => void Object.assign(globalThis, { [MARK]: true });

/** Whether this process answers a host, as opposed to running a command or a test. */
export const isHookProcess = (): boolean => MARK in globalThis;
