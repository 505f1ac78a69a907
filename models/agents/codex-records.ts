/** Codex's records: the events of `codex exec --json`, and the rollout that it keeps on disk. Neither names the served model. */

import { z } from 'zod';
import { MINUTE, SECOND } from '../../core/time/duration.js';
import { tokens } from '../model.js';
import { openaiUsage } from '../usage.js';
import { type Account, type AgentEnd, noteAct, noteActivity, noteFigure, type RecordReader } from './account.js';

const word = z.string().nullish().catch(null);
const piece = z.string().catch('');

const Counts = z.object({
  input_tokens: tokens,
  output_tokens: tokens,
  cached_input_tokens: tokens.nullish(),
  cache_write_input_tokens: tokens.nullish(),
});
const Failure = z.object({ message: piece, codex_error_info: piece }).nullish();
const Item = z.object({
  id: piece,
  type: piece,
  text: piece,
  message: piece,
  status: piece,
  aggregated_output: piece,
  command: z.union([z.string(), z.array(z.string()).transform((words) => words.join(' '))]).catch(''),
  exit_code: z.number().nullish(),
  changes: z.array(z.object({ path: z.string() })).catch([]),
});
const Event = z.object({ thread_id: word, usage: Counts.nullish(), error: Failure, item: Item.optional() });

const Window = z
  .object({ used_percent: z.number(), window_minutes: z.number(), resets_at: z.number() })
  .nullish()
  .catch(null);
const Line = z.object({
  timestamp: word,
  payload: z.object({
    type: word,
    role: word,
    call_id: word,
    last_agent_message: word,
    error: Failure.catch(null),
    item: Item.optional().catch(undefined),
    info: z.object({ total_token_usage: Counts }).nullish().catch(null),
    rate_limits: z.object({ primary: Window, secondary: Window }).nullish().catch(null),
  }),
});

const STREAMED = /^(thread\.started|turn\.(started|completed|failed)|item\.(started|updated|completed)|error)$/;
const PASSED_OVER = new Set(['session_meta', 'turn_context', 'compacted', 'world_state', 'token_usage_record']);

export const readCodexRecord: RecordReader = (account, type, record) => {
  if (STREAMED.test(type)) takeEvent(account, type, Event.parse(record));
  else if (type === 'event_msg') takeMessage(account, Line.parse(record).payload);
  else if (type === 'response_item') takeResponse(account, Line.parse(record));
  else return PASSED_OVER.has(type);
  return true;
};

function takeEvent(
  account: Account,
  type: string,
  { thread_id: thread, usage, error, item }: z.infer<typeof Event>,
): void {
  account.session ??= thread ?? null;
  if (item) takeItem(account, item);
  if (usage) takeTotal(account, usage);
  if (type === 'turn.completed' || type === 'turn.failed')
    account.end = endOf(
      type === 'turn.failed' ? (error ?? { message: 'its turn failed', codex_error_info: '' }) : null,
    );
}

function takeItem(account: Account, item: z.infer<typeof Item>): void {
  const { id, type, text, message, status, command, exit_code: exit = null, aggregated_output: output } = item;
  if (type === 'error') {
    // All that Codex ever says of the served model, and only if a header told it.
    const [, substitute] = /^model rerouted: \S+ -> (\S+)/.exec(message) ?? [];
    if (substitute) account.served.add(substitute);
    return;
  }
  if (type === 'UserMessage') return;
  [account.replied, account.unnamed] = [true, true];
  const result =
    status === 'in_progress' ? 'pending' : status === 'declined' ? 'refused' : status === 'completed' ? 'ok' : 'failed';
  if (type === 'agent_message') account.text = text;
  if (type === 'command_execution' || type === 'CommandExecution')
    noteAct(account, id, { tool: 'run', target: command, result, exit, output });
  for (const { path } of item.changes)
    noteAct(account, `${id} ${path}`, { tool: 'edit', target: path, result, exit: null, output: '' });
}

/** The counts are of the whole thread so far, and are repeated, so they are never added up. */
function takeTotal(account: Account, counts: z.infer<typeof Counts>): void {
  const details = { cached_tokens: counts.cached_input_tokens, cache_write_tokens: counts.cache_write_input_tokens };
  account.total = openaiUsage(counts.input_tokens, counts.output_tokens, details) ?? account.total;
  account.replied ||= account.total !== null;
}

function takeMessage(account: Account, payload: z.infer<typeof Line>['payload']): void {
  const { type, item, info, rate_limits: limits, error, last_agent_message: text } = payload;
  if (item) takeItem(account, item);
  if (info) takeTotal(account, info.total_token_usage);
  // `primary` may be the weekly one, so a window is known by its length.
  for (const window of [limits?.primary, limits?.secondary]) {
    if (window)
      noteFigure(account, {
        spanMs: window.window_minutes * MINUTE,
        family: null,
        percent: window.used_percent,
        resetsAt: window.resets_at * SECOND,
        overage: false,
      });
  }
  if (type === 'task_complete') [account.end, account.text] = [endOf(error), text ?? account.text];
}

function takeResponse(account: Account, { timestamp, payload: { type, call_id: id } }: z.infer<typeof Line>): void {
  noteActivity(account, timestamp);
  const act = id && account.acts.get(id);
  if (id && type?.endsWith('_call') && !act)
    noteAct(account, id, { tool: 'other', target: type, result: 'pending', exit: null, output: '' });
  if (act && act.result === 'pending' && type?.endsWith('_output')) act.result = 'ok';
}

/** Codex gives a fault's status only within its words. */
function endOf(error: z.infer<typeof Failure>): AgentEnd {
  if (!error) return { kind: 'answered', structured: undefined };
  const status = /\bstatus:? (\d{3})\b/.exec(error.message)?.[1];
  return { kind: 'fault', status: status ? Number(status) : null, code: error.codex_error_info, words: error.message };
}
