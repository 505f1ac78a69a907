import { headAndTailOf } from '../../core/process/capture.js';
import type { LoopEnding } from '../../core/records/receipt.js';
import type { Agent, Figure } from '../../core/records/seat.js';
import type { Usage } from '../../core/records/spend.js';
import type { Redactor } from '../../core/secrets/redactor.js';
import { loginSecretsPrintedBy } from './login-secrets.js';

/** One use of one of the agent's built-in tools. */
export interface AgentToolUse {
  tool: 'read' | 'edit' | 'run' | 'other';
  /** The path or the command. */
  target: string;
  /** `pending` until the agent reports the result. */
  result: 'pending' | 'ok' | 'failed' | 'refused';
  exit: number | null;
  /** The end of the output. */
  output: string;
  /** More of a long output, for checking quotations. It is not stored. */
  longOutput?: string;
}

/** How the agent says its turn ended. `code` is the agent's name for the fault. */
export type AgentEnd =
  | { kind: 'answered'; structured: unknown }
  | { kind: 'fault'; status: number | null; code: string; words: string }
  | Extract<LoopEnding, { kind: 'limit' | 'declined' }>;

/** What an agent did, according to its transcript. Nothing here is verified. */
export interface TranscriptSummary {
  agent: Agent['name'] | null;
  session: string | null;
  /** Whether any model replied. */
  replied: boolean;
  /** The models that replied in the main conversation, which excludes subagents. */
  served: Set<string>;
  /** Whether some reply did not name its model. */
  hasUnnamedReply: boolean;
  /** The usage of each reply, keyed by the reply's id. */
  usages: Map<string, Usage>;
  /** Set for a fork of another Codex session, whose records begin with a replay of that session's counts. */
  fork: { replayedAt: number | null; inherited: Usage | null } | null;
  /** The latest total that the agent reported. */
  total: Usage | null;
  /** The number of characters in the replies. A stream's output token counts are placeholders until the stream ends. */
  replyCharacters: number;
  /** The time of the newest record of real work in the main conversation. */
  activeAt: number | null;
  toolUses: Map<string, AgentToolUse>;
  /** The login's secrets that its commands printed. They are already taken out of `toolUses`. */
  loginSecrets: Set<string>;
  /** Takes other secrets out of `toolUses`. */
  redactor: Redactor;
  /** The text of the agent's last reply. */
  text: string;
  /** The provider's usage figures, keyed by window. */
  figures: Map<string, Figure>;
  end: AgentEnd | null;
}

/**
 * Adds one record to a summary. Returns false if this agent is not known to write that type of record. Throws if the
 * record is malformed.
 */
export type RecordReader = (summary: TranscriptSummary, type: string, record: unknown) => boolean;

export function emptySummary(redactor: Redactor): TranscriptSummary {
  return {
    agent: null,
    session: null,
    replied: false,
    served: new Set(),
    hasUnnamedReply: false,
    usages: new Map(),
    fork: null,
    total: null,
    replyCharacters: 0,
    activeAt: null,
    toolUses: new Map(),
    loginSecrets: new Set(),
    redactor,
    text: '',
    figures: new Map(),
    end: null,
  };
}

const MAX_TOOL_USES = 2000;
const OUTPUT_LENGTH = 2000;
/** More than an agent shows its model of one command. */
const LONG_OUTPUT_LENGTH = 64_000;

export function recordToolUse(summary: TranscriptSummary, id: string, toolUse: AgentToolUse): void {
  for (const secret of loginSecretsPrintedBy(toolUse.target, toolUse.output)) summary.loginSecrets.add(secret);
  // This comes before the cut, because the end of a token could not be recognized.
  const redactor = summary.redactor.with([...summary.loginSecrets]);
  if (!summary.toolUses.has(id) && summary.toolUses.size >= MAX_TOOL_USES) return;
  const output = redactor.redact(toolUse.output);
  summary.toolUses.set(id, {
    ...toolUse,
    target: redactor.redact(toolUse.target).slice(0, 2000),
    output: output.slice(-OUTPUT_LENGTH),
    ...(output.length > OUTPUT_LENGTH && { longOutput: headAndTailOf(output, LONG_OUTPUT_LENGTH) }),
  });
}

/** Records are not sorted by time, so this keeps the newest time rather than the last one read. */
export function recordActivity(summary: TranscriptSummary, timestamp: string | null | undefined): void {
  const at = Date.parse(timestamp ?? '');
  if (at > (summary.activeAt ?? 0)) summary.activeAt = at;
}

export function recordFigure(summary: TranscriptSummary, figure: Figure): void {
  summary.figures.set(`${figure.spanMs} ${figure.family}`, figure);
}

/**
 * The larger of the agent's total and the sum of its replies. The total also covers subagents and internal calls, but
 * it may be empty after a crash.
 */
export function usageOf({ usages, total }: TranscriptSummary): Usage | null {
  if (usages.size === 0) return total;
  const larger = (kind: keyof Usage): number =>
    Math.max(
      total?.[kind] ?? 0,
      [...usages.values()].reduce((sum, usage) => sum + usage[kind], 0),
    );
  return {
    input: larger('input'),
    output: larger('output'),
    cacheRead: larger('cacheRead'),
    cacheWrite: larger('cacheWrite'),
  };
}

/**
 * The served models in the form that call receipts use: a list of names, plus an empty list if any reply named no
 * model.
 */
export function servedModelsOf({ served, hasUnnamedReply }: TranscriptSummary): string[][] {
  if (served.size === 0) return [[]];
  return hasUnnamedReply ? [[...served], []] : [[...served]];
}
