import { BundleLoader } from './code-cache.js';
import type * as Engine from './engine.js';
import type { Invocation } from './invocation.js';

// This file runs uncached on every call, so all that can wait is in the engine's bundle.

/** What launchers call. It throws only if the package can't load; otherwise it replies and ends the process. */
export function run(invocation: Invocation): void {
  const { hook_event_name: event, tool_name: tool, toolName } = invocation.input.payload ?? {};
  const name = [event, tool, toolName].filter((part) => typeof part === 'string').join('_');
  // MCP tools are many, and share one cache.
  const loader = new BundleLoader(/^\w*$/.test(name) && name.length < 40 && !name.includes('mcp') ? name : 'other');
  void (loader.load('engine.cjs') as typeof Engine).serve(invocation, loader.bundles);
}
