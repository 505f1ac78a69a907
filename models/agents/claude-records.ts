/** Reads Claude Code's records, both from its output stream and from its files on disk. */

import { z } from 'zod';
import { DAY, HOUR, SECOND } from '../../core/time/duration.js';
import { modelName, tokenCount } from '../model.js';
import { MessagesCounts, messagesUsage } from '../usage.js';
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
const optionalFlag = z.boolean().nullish().catch(null);
const textOrEmpty = z.string().catch('');

const Block = z.object({
  type: textOrEmpty,
  text: textOrEmpty,
  thinking: textOrEmpty,
  id: textOrEmpty,
  name: textOrEmpty,
  tool_use_id: textOrEmpty,
  is_error: optionalFlag,
  input: z.record(z.string(), z.unknown()).catch({}),
  content: z
    .union([
      z.string(),
      z.array(z.object({ text: textOrEmpty })).transform((all) => all.map(({ text }) => text).join('\n')),
    ])
    .catch(''),
  to: z.object({ model: modelName }).optional().catch(undefined),
});
const Turn = z.object({
  timestamp: optionalText,
  parent_tool_use_id: optionalText,
  isSidechain: optionalFlag,
  isMeta: optionalFlag,
  isCompactSummary: optionalFlag,
  message: z.object({
    id: optionalText,
    model: modelName,
    content: z.preprocess(
      (content) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content),
      z.array(Block).default([]),
    ),
    usage: MessagesCounts.nullish().catch(null),
  }),
});
const System = z.object({ subtype: optionalText, fallback_model: modelName, tool_use_id: optionalText });
const Totals = z.object({
  inputTokens: tokenCount,
  outputTokens: tokenCount,
  cacheReadInputTokens: tokenCount.default(0),
  cacheCreationInputTokens: tokenCount.default(0),
});
const Result = z.object({
  subtype: optionalText,
  is_error: optionalFlag,
  result: optionalText,
  stop_reason: optionalText,
  api_error: optionalText,
  api_error_type: optionalText,
  api_error_status: z.number().nullish().catch(null),
  errors: z.array(z.string()).catch([]),
  structured_output: z.unknown().optional(),
  usage: MessagesCounts.nullish().catch(null),
  modelUsage: z.record(z.string(), Totals).catch({}),
});
const Window = z.object({ status: optionalText, utilization: z.number().nullish(), resetsAt: z.number().nullish() });
const Limits = z.object({
  rate_limit_info: Window.extend({
    rateLimitType: optionalText,
    isUsingOverage: optionalFlag,
    unifiedWindows: z.record(z.string(), Window).catch({}),
  }),
});

/** Record types that do not count as work by the agent, although some have a timestamp. */
const IGNORED_TYPES = new Set([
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
const TOOLS: Record<string, AgentToolUse['tool']> = { Read: 'read', Edit: 'edit', Write: 'edit', Bash: 'run' };

export const readClaudeRecord: RecordReader = (summary, type, record) => {
  if (type === 'assistant' || type === 'user') readTurn(summary, type, Turn.parse(record));
  else if (type === 'system') readSystem(summary, System.parse(record));
  else if (type === 'result') readResult(summary, Result.parse(record));
  else if (type === 'rate_limit_event') readLimits(summary, Limits.parse(record).rate_limit_info);
  else return IGNORED_TYPES.has(type);
  return true;
};

function readTurn(summary: TranscriptSummary, role: 'assistant' | 'user', turn: z.infer<typeof Turn>): void {
  const { id, model, content, usage } = turn.message;
  // The CLI writes its notices about errors and limits in the form of replies.
  if (model[0] === '<synthetic>') return;
  const isMain = !turn.isSidechain && !turn.parent_tool_use_id;
  const isCommandEcho = /^<(command-|local-command-)/.test(content[0]?.text ?? '');
  if (isMain && !turn.isMeta && !turn.isCompactSummary && !isCommandEcho) recordActivity(summary, turn.timestamp);
  if (isMain) for (const block of content) readBlock(summary, role, block);
  if (role === 'user') return;

  summary.replied = true;
  summary.replyCharacters += content.reduce(
    (sum, { text, thinking, input }) => sum + text.length + thinking.length + JSON.stringify(input).length,
    0,
  );
  if (isMain) {
    for (const name of [...model, ...content.flatMap(({ to }) => to?.model ?? [])]) summary.served.add(name);
    summary.hasUnnamedReply ||= model.length === 0;
  }
  // Each block of a reply is on a separate line, with the token counts up to that point.
  const key = id ?? `#${summary.usages.size}`;
  const used = usage && messagesUsage({}, usage);
  if (used && used.output >= (summary.usages.get(key)?.output ?? 0)) summary.usages.set(key, used);
}

function readBlock(summary: TranscriptSummary, role: 'assistant' | 'user', block: z.infer<typeof Block>): void {
  const { type, text, id, name, input, content, is_error: failed } = block;
  if (type === 'text' && role === 'assistant' && text.trim() !== '') summary.text = text;
  if (type === 'tool_use' && name !== 'StructuredOutput') {
    const tool = (Object.hasOwn(TOOLS, name) && TOOLS[name]) || 'other';
    const subject = String(input.command ?? input.file_path ?? input.pattern ?? input.url ?? '');
    recordToolUse(summary, id, {
      tool,
      target: tool === 'other' ? `${name} ${subject}`.trim() : subject,
      result: 'pending',
      exit: null,
      output: '',
    });
  }
  const toolUse = type === 'tool_result' && summary.toolUses.get(block.tool_use_id);
  if (!toolUse || toolUse.result === 'refused') return;
  const status = failed ? /^Exit code (\d+)/.exec(content)?.[1] : '0';
  const exit = toolUse.tool === 'run' && status ? Number(status) : null;
  recordToolUse(summary, block.tool_use_id, {
    ...toolUse,
    result: failed ? 'failed' : 'ok',
    exit,
    output: toolUse.tool === 'run' || failed ? content : '',
  });
}

function readSystem(
  summary: TranscriptSummary,
  { subtype, fallback_model: fallback, tool_use_id: id }: z.infer<typeof System>,
): void {
  const denied = subtype === 'permission_denied' && summary.toolUses.get(id ?? '');
  if (denied) denied.result = 'refused';
  if (subtype === 'model_refusal_fallback') for (const name of fallback) summary.served.add(name);
}

function readResult(summary: TranscriptSummary, result: z.infer<typeof Result>): void {
  const totals = Object.values(result.modelUsage);
  const sum = (kind: keyof z.infer<typeof Totals>): number =>
    totals.reduce((all, modelTotals) => all + modelTotals[kind], 0);
  const counts = {
    input_tokens: sum('inputTokens'),
    output_tokens: sum('outputTokens'),
    cache_read_input_tokens: sum('cacheReadInputTokens'),
    cache_creation_input_tokens: sum('cacheCreationInputTokens'),
  };
  summary.total = messagesUsage({}, counts) ?? messagesUsage({}, result.usage ?? {});
  summary.end = endOf(result);
  if (summary.end.kind === 'answered') summary.text = result.result ?? summary.text;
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

function readLimits(summary: TranscriptSummary, info: z.infer<typeof Limits>['rate_limit_info']): void {
  const { rateLimitType, isUsingOverage, unifiedWindows } = info;
  const reportedWindow = rateLimitType ?? 'five_hour';
  const utilization = info.utilization ?? unifiedWindows[reportedWindow]?.utilization;
  const windows = { ...unifiedWindows, [reportedWindow]: { ...unifiedWindows[reportedWindow], ...info, utilization } };
  for (const [name, window] of Object.entries(windows)) {
    const overage = name === reportedWindow && isUsingOverage === true;
    const isFull = overage || window.status === 'rejected';
    // An account that may not exceed its plan always reports the overage window as rejected.
    if ((name === 'overage' && name !== reportedWindow) || (window.utilization == null && !isFull)) continue;
    const [, length, scope = null] = /^(five_hour|seven_day)(?:_(.+))?$/.exec(name) ?? [];
    // `overage_included` is the name of the weekly cap for the top tier of models.
    const family = scope === 'overage_included' ? 'fable' : scope;
    recordFigure(summary, {
      spanMs: length === 'seven_day' ? 7 * DAY : 5 * HOUR,
      family: overage ? null : family,
      percent: Math.max(Math.round(1e4 * (window.utilization ?? 0)) / 100, isFull ? 100 : 0),
      resetsAt: (window.resetsAt ?? 0) * SECOND,
      overage,
    });
  }
}
