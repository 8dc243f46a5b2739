import { relativeTo } from '../../base/paths.js';
import { agentId } from '../../state/agent-id.js';
import { writeAudit, type AuditEntry } from '../../state/audit-writer.js';
import { Journal } from '../../state/journal.js';
import { journalPath, sheetPath } from '../../state/locations.js';
import type { PlacedAction } from '../contract/actions.js';
import { identifyCall } from './call-identity.js';
import type { GateEvent } from '../contract/event.js';
import { FileHistory } from './file-history.js';
import type { Agent, Gate, GateContext, Project } from '../contract/gate.js';
import { besideConfig } from '../policy/load-policy.js';
import { placeAction, type ResolvedAction } from './place-actions.js';
import { overridesFor, settingUnder, type Policy } from '../policy/policy.js';

/** Where the runner keeps things. `replay` and the tester bring their own. */
export interface Stores {
  journal(policy: Policy, id: string): Journal;
  log(policy: Policy, entries: AuditEntry[]): void;
  /** Gates to use in place of those with the same id. */
  gates?: Gate[];
  /** Files that gates ask for are not written, and old state is not pruned. */
  dryRun?: boolean;
}

export const diskStores: Stores = {
  journal: (policy, id) => new Journal(journalPath(policy.stateDir, id)),
  log: (policy, entries) => writeAudit(policy.stateDir, entries),
};

export const factKey = (gateId: string, key: string): string => `${gateId}: ${key}`;

interface AgentState {
  id: string;
  journal: Journal;
  history: FileHistory;
}

/** One event before one policy: its share of the actions, and the state that it keeps for the agent. */
export class Hearing {
  readonly agent: AgentState;
  readonly parent: AgentState | undefined;
  readonly project: Project;
  /** Empty unless the event is a tool call. */
  readonly callId: string;
  actions: PlacedAction[];

  constructor(
    readonly event: GateEvent,
    readonly policy: Policy,
    actions: ResolvedAction[],
    readonly stores: Stores,
  ) {
    const open = (id: string): AgentState => {
      const journal = stores.journal(policy, id);
      return { id, journal, history: new FileHistory(journal, policy.scope === 'project' ? policy.root : '/') };
    };
    this.agent = open(agentId(event.session, event.subagent));
    this.parent = event.subagent ? open(agentId(event.session)) : undefined;
    this.actions = actions.map((action) => placeAction(policy, action));
    const isToolCall = event.phase === 'before' || event.phase === 'after';
    this.callId = isToolCall ? (event.callId ?? identifyCall(this.agent.journal, event)) : '';
    const { root, stateDir, configFile, paths, hubs } = policy;
    this.project = {
      root,
      stateDir,
      configFile,
      paths,
      hubs,
      configBroken: policy.fault !== undefined,
      plugins: policy.plugins.map(({ file }) => besideConfig(policy, file)),
      show: (path) => (event.cwd === root ? (relativeTo(root, path) ?? path) : path),
    };
  }

  timeLeft(): number {
    return this.event.deadline - Date.now();
  }

  private agentFor(gateId: string, { id, journal, history }: AgentState): Agent {
    return {
      id,
      sheet: sheetPath(this.policy.stateDir, id),
      facts: { last: (key) => journal.last(factKey(gateId, key)), all: (key) => journal.all(factKey(gateId, key)) },
      readState: (path) => history.readState(path),
      hasSeen: (path) => history.hasSeen(path),
    };
  }

  contextFor(gateId: string, options: unknown, actions: PlacedAction[]): GateContext<unknown> {
    const { host, tool, cwd, command, shell } = this.event;
    return {
      options,
      optionsFor: (file) => settingUnder(this.policy, gateId, overridesFor(this.policy, file))?.options,
      call: { host, tool, cwd, command, shell },
      actions,
      reads: actions.filter((action) => action.kind === 'read'),
      writes: actions.filter((action) => action.kind === 'write'),
      runs: actions.filter((action) => action.kind === 'run'),
      allWrites: this.actions.filter((action) => action.kind === 'write'),
      project: this.project,
      agent: { ...this.agentFor(gateId, this.agent), parent: this.parent && this.agentFor(gateId, this.parent) },
      timeLeft: () => this.timeLeft(),
    };
  }
}
