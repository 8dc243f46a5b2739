import { relativeTo } from '../../base/paths.js';
import { agentId } from '../../state/agent-id.js';
import { writeAudit, type AuditEntry } from '../../state/audit-writer.js';
import { Journal } from '../../state/journal.js';
import { journalPath, sheetPath } from '../../state/locations.js';
import type { PlacedAction, Write } from '../contract/actions.js';
import { identifyCall } from './call-identity.js';
import type { GateResult } from '../contract/decision.js';
import type { GateEvent } from '../contract/event.js';
import { FileHistory } from './file-history.js';
import type { Agent, GateContext, Project } from '../contract/gate.js';
import { gapsIn } from '../contract/line-ranges.js';
import { besideConfig } from '../policy/source.js';
import { placeAction, resolveAction } from './place-actions.js';
import { overridesFor, settingUnder, type Policy } from '../policy/policy.js';

/** Where the runner keeps things. A simulation brings its own. */
export interface Stores {
  journal(policy: Policy, id: string): Journal;
  /** Without it nothing at all is written: no log, and none of the files that gates ask for. */
  log?(policy: Policy, entries: AuditEntry[]): void;
  /** Those of `files` that git ignores. By default, git is asked each time. */
  ignored?(files: string[]): string[];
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

/** One event under one policy: its share of the actions, the agent's state, and what its gates have said so far. */
export class PolicyRun {
  readonly agent: AgentState;
  readonly parent: AgentState | undefined;
  readonly project: Project;
  /** Empty unless the event is a tool call. */
  readonly callId: string;
  actions: PlacedAction[];
  readonly results: GateResult[] = [];
  /** Whether files may be written for the gates. A probe is logged, but leaves nothing else behind. */
  readonly savesFiles: boolean;
  private writes: { among: PlacedAction[]; list: Write[] } | undefined;

  constructor(
    readonly event: GateEvent,
    readonly policy: Policy,
    actions: PlacedAction[] = event.actions.flatMap(resolveAction),
    readonly stores: Stores = diskStores,
  ) {
    const open = (id: string): AgentState => {
      const journal = stores.journal(policy, id);
      return { id, journal, history: new FileHistory(journal, policy.scope === 'project' ? policy.root : '/') };
    };
    this.agent = open(agentId(event.session, event.subagent));
    this.parent = event.subagent ? open(agentId(event.session)) : undefined;
    this.actions = actions.map((action) => placeAction(policy, action));
    this.savesFiles = stores.log !== undefined && event.source === 'agent';
    const isToolCall = event.phase === 'before' || event.phase === 'after';
    this.callId = isToolCall ? (event.callId ?? identifyCall(this.agent.journal, event)) : '';
    this.agent.history.lines.delivery = { call: this.callId, registration: event.registration };
    const { root, stateDir, configFile, paths, hubs } = policy;
    this.project = {
      root,
      stateDir,
      configFile,
      paths,
      hubs,
      extendedFiles: policy.extendedFiles,
      configBroken: policy.fault !== undefined,
      brokenFile: policy.fault === undefined ? undefined : (policy.faultIn ?? configFile),
      plugins: policy.plugins.map(({ file }) => besideConfig(policy, file)),
      show: (path) => (event.cwd === root ? (relativeTo(root, path) ?? path) : path),
    };
  }

  timeLeft(): number {
    return this.event.deadline - Date.now();
  }

  /** One list for all the groups of a call, of which there may be thousands. */
  private allWrites(): Write[] {
    const { actions } = this;
    if (this.writes?.among !== actions)
      this.writes = { among: actions, list: actions.filter((action) => action.kind === 'write') };
    return this.writes.list;
  }

  private agentFor(gateId: string, { id, journal, history }: AgentState): Agent {
    return {
      id,
      sheet: sheetPath(this.policy.stateDir, id),
      facts: { last: (key) => journal.last(factKey(gateId, key)), all: (key) => journal.all(factKey(gateId, key)) },
      readState: (path) => history.readState(path),
      hasSeen: (path) => history.hasSeen(path),
      unseenLines: (path) => gapsIn(history.lines.marks(path).seen),
      ownLines: (path) => history.lines.marks(path).own,
      listedFunctions: (path) => history.lines.listed(path),
    };
  }

  contextFor(gateId: string, options: unknown, actions: PlacedAction[]): GateContext<unknown> {
    const { host, tool, cwd, command, shell } = this.event;
    return {
      options,
      optionsFor: (file) => settingUnder(this.policy, gateId, overridesFor(this.policy, file))?.options,
      call: { id: this.callId || undefined, host: host.name, tool, cwd, command, shell },
      host,
      hookSettings: this.policy.builtIns.hookSettings,
      actions,
      reads: actions.filter((action) => action.kind === 'read'),
      writes: actions.filter((action) => action.kind === 'write'),
      runs: actions.filter((action) => action.kind === 'run'),
      allWrites: this.allWrites(),
      project: this.project,
      agent: { ...this.agentFor(gateId, this.agent), parent: this.parent && this.agentFor(gateId, this.parent) },
      timeLeft: () => this.timeLeft(),
    };
  }
}
