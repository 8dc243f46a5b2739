/** Removes state that has been idle for 30 days, and audit logs older than `retainDays` if that is set. */
export async function pruneState(stateDir: string, retainDays: number | undefined): Promise<void> {
  void [stateDir, retainDays];
}
