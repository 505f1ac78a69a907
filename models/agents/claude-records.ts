/** Claude Code's records, as it streams them and as it keeps them on disk. */

import { z } from 'zod';
import { DAY, HOUR, SECOND } from '../../core/time/duration.js';
import { modelName, tokens } from '../model.js';
import { MessagesCounts, messagesUsage } from '../usage.js';
import {
  type Account,
  type AgentAct,
  type AgentEnd,
  noteAct,
  noteActivity,
  noteFigure,
  type RecordReader,
} from './account.js';

const word = z.string().nullish().catch(null);
const flag = z.boolean().nullish().catch(null);
const piece = z.string().catch('');

const Block = z.object({
  type: piece,
  text: piece,
  thinking: piece,
  id: piece,
  name: piece,
  tool_use_id: piece,
  is_error: flag,
  input: z.record(z.string(), z.unknown()).catch({}),
  content: z
    .union([z.string(), z.array(z.object({ text: piece })).transform((all) => all.map(({ text }) => text).join('\n'))])
    .catch(''),
  to: z.object({ model: modelName }).optional().catch(undefined),
});
const Turn = z.object({
  timestamp: word,
  parent_tool_use_id: word,
  isSidechain: flag,
  isMeta: flag,
  isCompactSummary: flag,
  message: z.object({
    id: word,
    model: modelName,
    content: z.preprocess(
      (content) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content),
      z.array(Block).default([]),
    ),
    usage: MessagesCounts.nullish().catch(null),
  }),
});
const System = z.object({ subtype: word, fallback_model: modelName, tool_use_id: word });
const Totals = z.object({
  inputTokens: tokens,
  outputTokens: tokens,
  cacheReadInputTokens: tokens.default(0),
  cacheCreationInputTokens: tokens.default(0),
});
const Result = z.object({
  subtype: word,
  is_error: flag,
  result: word,
  stop_reason: word,
  api_error: word,
  api_error_type: word,
  api_error_status: z.number().nullish().catch(null),
  errors: z.array(z.string()).catch([]),
  structured_output: z.unknown().optional(),
  usage: MessagesCounts.nullish().catch(null),
  modelUsage: z.record(z.string(), Totals).catch({}),
});
const Window = z.object({ status: word, utilization: z.number().nullish(), resetsAt: z.number().nullish() });
const Limits = z.object({
  rate_limit_info: Window.extend({
    rateLimitType: word,
    isUsingOverage: flag,
    unifiedWindows: z.record(z.string(), Window).catch({}),
  }),
});

/** Records that are no work of the agent's, although some have a time. */
const PASSED_OVER = new Set([
  ...['stream_event', 'attachment', 'queue-operation', 'progress', 'pr-link', 'summary', 'file-history-snapshot'],
  ...[
    'ai-title',
    'custom-title',
    'last-prompt',
    'permission-mode',
    'atis-latch',
    'call-started',
    'cost-state',
    'tools-used',
  ],
  ...['api-request', 'api-request-route', 'api-request-shape', 'api-request-blob'],
]);
const TOOLS: Record<string, AgentAct['tool']> = { Read: 'read', Edit: 'edit', Write: 'edit', Bash: 'run' };

export const readClaudeRecord: RecordReader = (account, type, record) => {
  if (type === 'assistant' || type === 'user') takeTurn(account, type, Turn.parse(record));
  else if (type === 'system') takeSystem(account, System.parse(record));
  else if (type === 'result') takeResult(account, Result.parse(record));
  else if (type === 'rate_limit_event') takeLimits(account, Limits.parse(record).rate_limit_info);
  else return PASSED_OVER.has(type);
  return true;
};

function takeTurn(account: Account, role: 'assistant' | 'user', turn: z.infer<typeof Turn>): void {
  const { id, model, content, usage } = turn.message;
  // The CLI's own notices, of errors and limits, are dressed as replies.
  if (model[0] === '<synthetic>') return;
  const isMain = !turn.isSidechain && !turn.parent_tool_use_id;
  const isEcho = /^<(command-|local-command-)/.test(content[0]?.text ?? '');
  if (isMain && !turn.isMeta && !turn.isCompactSummary && !isEcho) noteActivity(account, turn.timestamp);
  if (isMain) for (const block of content) takeBlock(account, role, block);
  if (role === 'user') return;

  account.replied = true;
  account.written += content.reduce(
    (sum, { text, thinking, input }) => sum + text.length + thinking.length + JSON.stringify(input).length,
    0,
  );
  if (isMain) {
    for (const name of [...model, ...content.flatMap(({ to }) => to?.model ?? [])]) account.served.add(name);
    account.unnamed ||= model.length === 0;
  }
  // Each block of a reply has a line of its own, with the counts as they then stood.
  const [key, used] = [id ?? `#${account.usages.size}`, usage && messagesUsage({}, usage)];
  if (used && used.output >= (account.usages.get(key)?.output ?? 0)) account.usages.set(key, used);
}

function takeBlock(account: Account, role: 'assistant' | 'user', block: z.infer<typeof Block>): void {
  const { type, text, id, name, input, content, is_error: failed } = block;
  if (type === 'text' && role === 'assistant' && text.trim() !== '') account.text = text;
  if (type === 'tool_use' && name !== 'StructuredOutput') {
    const tool = (Object.hasOwn(TOOLS, name) && TOOLS[name]) || 'other';
    const about = String(input.command ?? input.file_path ?? input.pattern ?? input.url ?? '');
    noteAct(account, id, {
      tool,
      target: tool === 'other' ? `${name} ${about}`.trim() : about,
      result: 'pending',
      exit: null,
      output: '',
    });
  }
  const act = type === 'tool_result' && account.acts.get(block.tool_use_id);
  if (!act || act.result === 'refused') return;
  const status = failed ? /^Exit code (\d+)/.exec(content)?.[1] : '0';
  const exit = act.tool === 'run' && status ? Number(status) : null;
  noteAct(account, block.tool_use_id, {
    ...act,
    result: failed ? 'failed' : 'ok',
    exit,
    output: act.tool === 'run' || failed ? content : '',
  });
}

function takeSystem(
  account: Account,
  { subtype, fallback_model: fallback, tool_use_id: id }: z.infer<typeof System>,
): void {
  const denied = subtype === 'permission_denied' && account.acts.get(id ?? '');
  if (denied) denied.result = 'refused';
  if (subtype === 'model_refusal_fallback') for (const name of fallback) account.served.add(name);
}

function takeResult(account: Account, result: z.infer<typeof Result>): void {
  const totals = Object.values(result.modelUsage);
  const sum = (kind: keyof z.infer<typeof Totals>): number => totals.reduce((all, one) => all + one[kind], 0);
  const counts = {
    input_tokens: sum('inputTokens'),
    output_tokens: sum('outputTokens'),
    cache_read_input_tokens: sum('cacheReadInputTokens'),
    cache_creation_input_tokens: sum('cacheCreationInputTokens'),
  };
  account.total = messagesUsage({}, counts) ?? messagesUsage({}, result.usage ?? {});
  account.end = endOf(result);
  if (account.end.kind === 'answered') account.text = result.result ?? account.text;
}

/** The subtype is `success` even when the provider refused every call. */
function endOf(result: z.infer<typeof Result>): AgentEnd {
  const { subtype, is_error: isError, errors } = result;
  if (result.stop_reason === 'refusal') return { kind: 'declined' };
  if (subtype === 'error_max_turns') return { kind: 'limit', of: 'turns' };
  if (subtype === 'error_max_budget_usd') return { kind: 'limit', of: 'tokens' };
  if (subtype === 'error_max_structured_output_retries') return { kind: 'limit', of: 'form' };
  if (subtype === 'success' && !isError) return { kind: 'answered', structured: result.structured_output };
  const code = `${result.api_error ?? ''} ${result.api_error_type ?? ''}`;
  return {
    kind: 'fault',
    status: result.api_error_status ?? null,
    code,
    words: result.result || errors.join('; ') || (subtype ?? 'no result'),
  };
}

function takeLimits(account: Account, info: z.infer<typeof Limits>['rate_limit_info']): void {
  const { rateLimitType, isUsingOverage, unifiedWindows } = info;
  const own = rateLimitType ?? 'five_hour';
  const utilization = info.utilization ?? unifiedWindows[own]?.utilization;
  for (const [name, window] of Object.entries({
    ...unifiedWindows,
    [own]: { ...unifiedWindows[own], ...info, utilization },
  })) {
    const overage = name === own && isUsingOverage === true;
    const isFull = overage || window.status === 'rejected';
    // An account that may not go over its plan says so of this window all the time.
    if ((name === 'overage' && name !== own) || (window.utilization == null && !isFull)) continue;
    const [, length, scope = null] = /^(five_hour|seven_day)(?:_(.+))?$/.exec(name) ?? [];
    noteFigure(account, {
      spanMs: length === 'seven_day' ? 7 * DAY : 5 * HOUR,
      // The top tier's weekly cap goes by this name.
      family: overage ? null : scope === 'overage_included' ? 'fable' : scope,
      percent: Math.max(Math.round(1e4 * (window.utilization ?? 0)) / 100, isFull ? 100 : 0),
      resetsAt: (window.resetsAt ?? 0) * SECOND,
      overage,
    });
  }
}
