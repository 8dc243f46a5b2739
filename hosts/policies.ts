import { portablePath, realPath, relativeTo, resolvePath } from '../base/paths.js';
import { projectRootOf } from '../state/project-root.js';
import { inMainCheckout } from '../base/worktree.js';
import type { PlacedAction } from '../engine/contract/actions.js';
import type { GateEvent } from '../engine/contract/event.js';
import { loadPolicy } from '../engine/policy/load-policy.js';
import { projectSource, userSource } from '../engine/policy/source.js';
import { isFileAction, resolveAction } from '../engine/run/place-actions.js';
import type { Policy, ToolMapping } from '../engine/policy/policy.js';
import { agentId } from '../state/agent-id.js';
import { Journal } from '../state/journal.js';
import { journalPath, userFolder } from '../state/locations.js';
import type { HostCall } from './adapter.js';
import { builtIns } from './built-ins.js';
import type { Invocation } from './entry/invocation.js';

const PLUGIN_DEFAULTS = JSON.stringify({ gates: { 'read-guard': {}, heredoc: {}, 'self-protect': { mode: 'off' } } });

/** A policy, and the actions of a call that it judges. */
interface Share {
  policy: Policy;
  actions: PlacedAction[];
}

/** Finds the policies that have a say in one hook run. */
export class Policies {
  readonly cwd: string;
  /** The folders that the person opened. */
  private readonly opened: string[];
  private readonly launcherRoot: string | undefined;
  /** The project that the agent works in. It judges what no other project owns. */
  private readonly homeRoot: string | undefined;
  private readonly loaded = new Map<string, Promise<Policy>>();
  private personal: Promise<Policy | undefined> | undefined;

  constructor(
    call: Pick<HostCall, 'cwd' | 'roots'>,
    private readonly invocation: Invocation,
  ) {
    // These are usually one and the same folder.
    const resolved: Record<string, string> = Object.create(null);
    const real = (path: string): string =>
      (resolved[path] ??= realPath(resolvePath(portablePath(process.cwd()), path)));
    this.opened = (call.roots ?? []).map(real);
    this.launcherRoot = invocation.root && real(invocation.root);
    this.cwd = (call.cwd ? real(call.cwd) : undefined) ?? this.opened[0] ?? this.launcherRoot ?? real('.');
    const named = call.cwd || this.opened[0] ? [this.cwd, ...this.opened] : [];
    for (const folder of [...named, this.launcherRoot]) this.homeRoot ??= folder && projectRootOf(folder);
  }

  /** Plugins are code. They run only for a project that the person opened, not for one that a call merely touches. */
  private isTrusted(root: string): boolean {
    if (this.invocation.via === 'user') return false;
    const opened = [
      ...this.opened,
      ...(this.launcherRoot ? [this.launcherRoot] : this.opened.length > 0 ? [] : [this.cwd]),
    ];
    const holdsOpened = (folder: string | undefined): boolean =>
      opened.some((path) => folder && relativeTo(portablePath(folder), path));
    return holdsOpened(root) || holdsOpened(inMainCheckout(root));
  }

  private project(root: string): Promise<Policy> {
    const policy =
      this.loaded.get(root) ?? loadPolicy(projectSource(root), { builtIns, runPlugins: this.isTrusted(root) });
    this.loaded.set(root, policy);
    return policy;
  }

  private user(): Promise<Policy | undefined> {
    const source = userSource(this.homeRoot ?? this.opened[0] ?? this.cwd);
    return (this.personal ??= source ? loadPolicy(source, { builtIns }) : Promise.resolve(undefined));
  }

  /** What the Claude Code plugin applies where there is no project policy. */
  private pluginDefaults(): Promise<Policy> {
    const folder = `${portablePath(userFolder() ?? process.env.CLAUDE_PLUGIN_DATA ?? this.cwd)}/plugin`;
    return loadPolicy(
      { scope: 'user', root: this.cwd, configFile: `${folder}/config.json`, folder },
      { builtIns },
      PLUGIN_DEFAULTS,
    );
  }

  async toolMappings(): Promise<Record<string, ToolMapping>> {
    return { ...(await this.user())?.tools, ...(this.homeRoot && (await this.project(this.homeRoot)).tools) };
  }

  private async homeJournal(event: GateEvent): Promise<Journal> {
    const home = this.homeRoot && (await this.project(this.homeRoot));
    return new Journal(home && journalPath(home.stateDir, agentId(event.session, event.subagent)));
  }

  /** A start concerns every open project; a compaction also those that the agent has worked in. */
  private async rootsForSession(event: GateEvent): Promise<(string | undefined)[]> {
    const open = [this.homeRoot, ...this.opened.map(projectRootOf)];
    if (event.phase === 'start' && !event.compacted) return open;
    const visited = (await this.homeJournal(event)).all<string>('visited');
    return [...open, ...[this.launcherRoot, ...visited].map((root) => root && projectRootOf(root))];
  }

  private async noteVisits(event: GateEvent, roots: string[]): Promise<void> {
    const journal = await this.homeJournal(event);
    const known = journal.all<string>('visited');
    for (const root of roots) if (!known.includes(root)) journal.add('visited', root);
    journal.flush();
  }

  /** A file that the home policy extends may lie in another project, whose policy doesn't know to protect it. */
  private async shareExtended(byRoot: Map<string | undefined, PlacedAction[]>): Promise<void> {
    const elsewhere = [...byRoot].flatMap(([root, actions]) => (root === this.homeRoot ? [] : actions));
    if (!this.homeRoot || elsewhere.length === 0) return;
    const files = (await this.project(this.homeRoot)).extendedFiles.map((file) => realPath(file));
    const writes = elsewhere.filter(
      (action) => action.kind === 'write' && files.some((file) => relativeTo(action.path, file)),
    );
    if (writes.length > 0) byRoot.set(this.homeRoot, [...(byRoot.get(this.homeRoot) ?? []), ...writes]);
  }

  /** Each file goes to the tree that owns it. The personal policy hears everything. */
  async shares(event: GateEvent): Promise<Share[]> {
    const actions = event.actions.flatMap(resolveAction);
    const byRoot = new Map<string | undefined, PlacedAction[]>();
    if (!event.tool) for (const root of await this.rootsForSession(event)) byRoot.set(root, []);
    else if (actions.length === 0) byRoot.set(this.homeRoot, []);
    for (const action of actions) {
      const owner =
        (isFileAction(action)
          ? (projectRootOf(action.path) ?? projectRootOf(action.named))
          : projectRootOf(event.cwd)) ?? this.homeRoot;
      byRoot
        .set(owner, byRoot.get(owner) ?? [])
        .get(owner)
        ?.push(action);
    }
    await this.shareExtended(byRoot);
    const shares: Share[] = [];
    for (const [root, share] of byRoot) if (root) shares.push({ policy: await this.project(root), actions: share });
    const elsewhere = shares.map(({ policy }) => policy.root).filter((root) => root !== this.homeRoot);
    if (event.tool && elsewhere.length > 0) await this.noteVisits(event, elsewhere);
    if (shares.length === 0 && this.invocation.via === 'plugin')
      shares.push({ policy: await this.pluginDefaults(), actions });
    const user = await this.user();
    return user ? [...shares, { policy: user, actions }] : shares;
  }
}
