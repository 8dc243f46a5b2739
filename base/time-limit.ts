const SLOT = 'preflight-gate.work';

/** Interrupts synchronous work, which no timer could. It then throws with the code ERR_SCRIPT_EXECUTION_TIMEOUT. */
export function withTimeLimit<Result>(work: () => Result, timeout: number): Result {
  Reflect.set(globalThis, Symbol.for(SLOT), work);
  return process
    .getBuiltinModule('node:vm')
    .runInThisContext(`globalThis[Symbol.for('${SLOT}')]()`, { timeout }) as Result;
}
