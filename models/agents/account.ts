import type { LoopEnding } from '../../core/records/receipt.js';
import type { Agent, Figure } from '../../core/records/seat.js';
import type { Usage } from '../../core/records/spend.js';

/** One use of one of an agent's own tools. */
export interface AgentAct {
  tool: 'read' | 'edit' | 'run' | 'other';
  /** The path or the command. */
  target: string;
  /** `pending` until the agent says how it went. */
  result: 'pending' | 'ok' | 'failed' | 'refused';
  exit: number | null;
  output: string;
}

/** How an agent says that its turn ended. `code` is its own name for a fault. */
export type AgentEnd =
  | { kind: 'answered'; structured: unknown }
  | { kind: 'fault'; status: number | null; code: string; words: string }
  | Extract<LoopEnding, { kind: 'limit' | 'declined' }>;

/** What an agent's records say that it did. It is the agent's word, and no more. */
export interface Account {
  agent: Agent['name'] | null;
  session: string | null;
  /** Whether any model answered, and those that did on the main chain. `unnamed`: some reply did not say which. */
  replied: boolean;
  served: Set<string>;
  unnamed: boolean;
  /** What each reply used, by its id, and the agent's own latest total. */
  usages: Map<string, Usage>;
  total: Usage | null;
  /** How many characters the replies held. A stream's counts of output are placeholders until its end. */
  written: number;
  /** The newest record of real work on the main chain. */
  activeAt: number | null;
  acts: Map<string, AgentAct>;
  /** Its last words. */
  text: string;
  /** By window. */
  figures: Map<string, Figure>;
  end: AgentEnd | null;
}

/** Takes one record into an account. False if it is of no type that this agent is known to write. It throws if it is malformed. */
export type RecordReader = (account: Account, type: string, record: unknown) => boolean;

export function blankAccount(): Account {
  return {
    agent: null,
    session: null,
    replied: false,
    served: new Set(),
    unnamed: false,
    usages: new Map(),
    total: null,
    written: 0,
    activeAt: null,
    acts: new Map(),
    text: '',
    figures: new Map(),
    end: null,
  };
}

const MOST_ACTS = 2000;

export function noteAct(account: Account, id: string, act: AgentAct): void {
  if (account.acts.has(id) || account.acts.size < MOST_ACTS)
    account.acts.set(id, { ...act, target: act.target.slice(0, 2000), output: act.output.slice(-2000) });
}

/** Records are not in order of time, so the newest counts and not the last. */
export function noteActivity(account: Account, timestamp: string | null | undefined): void {
  const at = Date.parse(timestamp ?? '');
  if (at > (account.activeAt ?? 0)) account.activeAt = at;
}

export function noteFigure(account: Account, figure: Figure): void {
  account.figures.set(`${figure.spanMs} ${figure.family}`, figure);
}

/** The agent's own total also has its subagents and its internal calls, but after a crash it may be nothing. */
export function usageOf({ usages, total }: Account): Usage | null {
  if (usages.size === 0) return total;
  const most = (kind: keyof Usage): number =>
    Math.max(
      total?.[kind] ?? 0,
      [...usages.values()].reduce((sum, usage) => sum + usage[kind], 0),
    );
  return { input: most('input'), output: most('output'), cacheRead: most('cacheRead'), cacheWrite: most('cacheWrite') };
}

/** As the receipts of calls would have it: the names, and an empty list if any reply had none. */
export function servedIn({ served, unnamed }: Account): string[][] {
  return [...(served.size > 0 ? [[...served]] : []), ...(unnamed || served.size === 0 ? [[]] : [])];
}
