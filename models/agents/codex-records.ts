/**
 * Reads Codex's records: the events of `codex exec --json`, and the session file on disk, which Codex calls a rollout.
 * Neither names the served model.
 */

import { z } from 'zod';
import type { Usage } from '../../core/records/spend.js';
import { MINUTE, SECOND } from '../../core/time/duration.js';
import { tokenCount } from '../model.js';
import { openaiUsage } from '../usage.js';
import {
  type AgentEnd,
  type AgentToolUse,
  type RecordReader,
  recordActivity,
  recordFigure,
  recordToolUse,
  type TranscriptSummary,
} from './summary.js';

const optionalText = z.string().nullish().catch(null);
const textOrEmpty = z.string().catch('');

const Counts = z.object({
  input_tokens: tokenCount,
  output_tokens: tokenCount,
  cached_input_tokens: tokenCount.nullish(),
  cache_write_input_tokens: tokenCount.nullish(),
});
const Failure = z.object({ message: textOrEmpty, codex_error_info: textOrEmpty }).nullish();
const Item = z.object({
  id: textOrEmpty,
  type: textOrEmpty,
  text: textOrEmpty,
  message: textOrEmpty,
  status: textOrEmpty,
  aggregated_output: textOrEmpty,
  command: z.union([z.string(), z.array(z.string()).transform((words) => words.join(' '))]).catch(''),
  exit_code: z.number().nullish(),
  changes: z.array(z.object({ path: z.string() })).catch([]),
});
const Event = z.object({ thread_id: optionalText, usage: Counts.nullish(), error: Failure, item: Item.optional() });

const Window = z
  .object({ used_percent: z.number(), window_minutes: z.number(), resets_at: z.number() })
  .nullish()
  .catch(null);
const RolloutLine = z.object({
  timestamp: optionalText,
  payload: z.object({
    type: optionalText,
    role: optionalText,
    call_id: optionalText,
    last_agent_message: optionalText,
    error: Failure.catch(null),
    item: Item.optional().catch(undefined),
    info: z.object({ total_token_usage: Counts }).nullish().catch(null),
    rate_limits: z.object({ primary: Window, secondary: Window }).nullish().catch(null),
  }),
});

const SessionMeta = z.object({
  timestamp: optionalText,
  payload: z.object({ forked_from_id: optionalText }).nullish().catch(null),
});

const STREAM_TYPES = /^(thread\.started|turn\.(started|completed|failed)|item\.(started|updated|completed)|error)$/;
const IGNORED_TYPES = new Set(['turn_context', 'compacted', 'world_state', 'token_usage_record']);

export const readCodexRecord: RecordReader = (summary, type, record) => {
  if (STREAM_TYPES.test(type)) readEvent(summary, type, Event.parse(record));
  else if (type === 'event_msg') readMessage(summary, RolloutLine.parse(record));
  else if (type === 'session_meta') readSession(summary, SessionMeta.parse(record));
  else if (type === 'response_item') readResponse(summary, RolloutLine.parse(record));
  else return IGNORED_TYPES.has(type);
  return true;
};

function readSession(summary: TranscriptSummary, { timestamp, payload }: z.infer<typeof SessionMeta>): void {
  if (payload?.forked_from_id)
    summary.fork ??= { replayedAt: timestamp ? Date.parse(timestamp) : null, inherited: null };
}

function readEvent(
  summary: TranscriptSummary,
  type: string,
  { thread_id: thread, usage, error, item }: z.infer<typeof Event>,
): void {
  summary.session ??= thread ?? null;
  if (item) readItem(summary, item);
  if (usage) readTotal(summary, usage);
  if (type === 'turn.completed') summary.end = endOf(null);
  if (type === 'turn.failed') summary.end = endOf(error ?? { message: 'its turn failed', codex_error_info: '' });
}

function readItem(summary: TranscriptSummary, item: z.infer<typeof Item>): void {
  const { id, type, text, message, status, command, exit_code: exit = null, aggregated_output: output } = item;
  if (type === 'error') {
    // This is the only place where Codex names the served model, and only if a response header named it.
    const [, substitute] = /^model rerouted: \S+ -> (\S+)/.exec(message) ?? [];
    if (substitute) summary.served.add(substitute);
    return;
  }
  if (type === 'UserMessage') return;
  summary.replied = true;
  summary.hasUnnamedReply = true;
  const result = resultOf(status);
  if (type === 'agent_message') summary.text = text;
  if (type === 'command_execution' || type === 'CommandExecution')
    recordToolUse(summary, id, { tool: 'run', target: command, result, exit, output });
  for (const { path } of item.changes)
    recordToolUse(summary, `${id} ${path}`, { tool: 'edit', target: path, result, exit: null, output: '' });
}

function resultOf(status: string): AgentToolUse['result'] {
  if (status === 'in_progress') return 'pending';
  if (status === 'declined') return 'refused';
  return status === 'completed' ? 'ok' : 'failed';
}

/** The counts cover the whole thread so far and are repeated, so they replace the total rather than add to it. */
function readTotal(summary: TranscriptSummary, counts: z.infer<typeof Counts>, timestamp?: string | null): void {
  const details = { cached_tokens: counts.cached_input_tokens, cache_write_tokens: counts.cache_write_input_tokens };
  const total = openaiUsage(counts.input_tokens, counts.output_tokens, details);
  if (total === null) return;
  const { fork } = summary;
  const at = Date.parse(timestamp ?? '');
  // A replay is written all at once, as the fork begins. A call of the fork's own takes longer.
  if (fork && summary.total === null && at - (fork.replayedAt ?? at) < SECOND) {
    summary.fork = { replayedAt: at, inherited: total };
    return;
  }
  const own = (key: keyof Usage): number => Math.max(0, total[key] - (fork?.inherited?.[key] ?? 0));
  summary.total = {
    input: own('input'),
    output: own('output'),
    cacheRead: own('cacheRead'),
    cacheWrite: own('cacheWrite'),
  };
  summary.replied = true;
}

function readMessage(summary: TranscriptSummary, { timestamp, payload }: z.infer<typeof RolloutLine>): void {
  const { type, item, info, rate_limits: limits, error, last_agent_message: text } = payload;
  if (item) readItem(summary, item);
  if (info) readTotal(summary, info.total_token_usage, timestamp);
  // `primary` may be the weekly window, so a window is identified by its length.
  for (const window of [limits?.primary, limits?.secondary]) {
    if (window)
      recordFigure(summary, {
        spanMs: window.window_minutes * MINUTE,
        family: null,
        percent: window.used_percent,
        resetsAt: window.resets_at * SECOND,
        overage: false,
      });
  }
  if (type === 'task_complete') {
    summary.end = endOf(error);
    summary.text = text ?? summary.text;
  }
}

function readResponse(
  summary: TranscriptSummary,
  { timestamp, payload: { type, call_id: id } }: z.infer<typeof RolloutLine>,
): void {
  recordActivity(summary, timestamp);
  const toolUse = id && summary.toolUses.get(id);
  if (id && type?.endsWith('_call') && !toolUse)
    recordToolUse(summary, id, { tool: 'other', target: type, result: 'pending', exit: null, output: '' });
  if (toolUse && toolUse.result === 'pending' && type?.endsWith('_output')) toolUse.result = 'ok';
}

/** Codex gives a fault's HTTP status only inside the message text. */
function endOf(error: z.infer<typeof Failure>): AgentEnd {
  if (!error) return { kind: 'answered', structured: undefined };
  const status = /\bstatus:? (\d{3})\b/.exec(error.message)?.[1];
  return { kind: 'fault', status: status ? Number(status) : null, code: error.codex_error_info, words: error.message };
}
