import { z } from 'zod';
import { codeOf, messageOf } from '../core/errors.js';
import { ProxyError } from '../core/http.js';
import type { CallFault } from '../core/records/seat.js';
import type { Usage } from '../core/records/spend.js';
import { clip, oneLine } from '../core/text/text.js';
import { MINUTE, SECOND } from '../core/time/duration.js';

/** The stream ended before the reply was complete. */
export class IncompleteStreamError extends Error {
  constructor(readonly events: number) {
    super(events > 0 ? 'its reply broke off' : 'it did not answer with a stream of events. Check baseUrl and api');
  }
}

/** The provider ended its stream with an error, at a point where what the call had used is known. */
export class EndedStreamError extends Error {
  constructor(
    cause: Error,
    readonly usage: Usage,
  ) {
    super(cause.message, { cause });
  }
}

/** If a provider asks for a longer wait than this, the seat counts as exhausted for tonight's work. */
const MAX_WAIT = MINUTE;

const EXHAUSTED = /billing_error|spend_limit|usage_limit|insufficient_quota|credit.balance|usage limit|hit your limit/i;
const TOO_LONG = /request_too_large|context_length|prompt is too long|context (length|window|size)/i;
const REJECTED = /invalid_request_error|not_found_error|invalid_prompt/;
const NEEDS_RESPONSES = /\/v1\/responses\b|Responses API|Use 'max_completion_tokens'/;
export const USE_RESPONSES = 'Give the seat "api: responses"';
const PROXY_REFUSED = 'Proxy response';
const OVERLOADED = 'that it is overloaded';

const optionalText = z.string().nullish().catch(null);

/** What the two SDKs' errors have in common. */
const ApiError = z.object({
  message: z.string(),
  status: z.number().optional(),
  // `Headers` is referenced lazily, because referencing it at import would load all of fetch in every command.
  headers: z
    .custom<Headers>((value) => value instanceof Headers)
    .optional()
    .catch(undefined),
  type: optionalText,
  code: optionalText,
  errorCode: optionalText,
  apiMessage: optionalText,
});

/**
 * Classifies an error that a call threw. `now` is needed when Retry-After is a date. `key` is redacted if the error
 * quotes it.
 */
export function faultFrom(error: unknown, now: number, key: string | null): CallFault {
  const fault = (kind: CallFault['class'], message: string): CallFault => ({
    class: kind,
    message,
    retryAfterMs: null,
  });
  if (error instanceof EndedStreamError) return faultFrom(error.cause, now, key);
  if (error instanceof IncompleteStreamError) return fault(error.events > 0 ? 'passing' : 'unusable', error.message);
  if (innermost(error) instanceof ProxyError) return fault('unusable', rootCause(error));
  if (error instanceof z.ZodError) {
    const where = z.core.toDotPath(error.issues[0]?.path ?? []) || 'its top';
    return fault('unusable', `its reply is malformed (at ${where})`);
  }
  if (error instanceof SyntaxError) return fault('unusable', 'its reply is malformed (it is not JSON)');
  const { data: apiError } = ApiError.safeParse(error);
  if (!apiError || (apiError.status === undefined && !apiError.type && !apiError.headers)) {
    return fault('passing', `it could not be reached (${rootCause(error)})`);
  }
  const { status, headers, type, code, errorCode, apiMessage, message } = apiError;
  const providerMessage = apiMessage ?? message.replace(/^\d{3} /, '');
  const text = clip(oneLine(key ? providerMessage.replaceAll(key, '[the key]') : providerMessage), 300);
  const retryAfterMs = retryAfterOf(headers, now);
  const answer = status ?? (type === 'overloaded_error' ? OVERLOADED : 'with an error');
  const advice = NEEDS_RESPONSES.test(providerMessage) ? `. ${USE_RESPONSES}` : '';
  return {
    class: (retryAfterMs ?? 0) > MAX_WAIT ? 'exhausted' : classOf(status, `${type} ${code} ${errorCode} ${message}`),
    message: `it answered ${answer} (${text})${advice}`,
    retryAfterMs,
  };
}

/**
 * A spend limit can arrive as 400, 402 or 429, so the text is checked before the status. An error from inside a stream
 * has no status.
 */
function classOf(status: number | undefined, text: string): CallFault['class'] {
  if (status === 402 || EXHAUSTED.test(text)) return 'exhausted';
  if (status === 413 || TOO_LONG.test(text)) return 'too-long';
  if (status === undefined) return REJECTED.test(text) ? 'rejected' : 'passing';
  if (status >= 500 || [408, 409, 429].includes(status)) return 'passing';
  return status === 401 || status === 403 || status < 400 ? 'unusable' : 'rejected';
}

function retryAfterOf(headers: Headers | undefined, now: number): number | null {
  const retryAfter = headers?.get('retry-after');
  if (!retryAfter) return null;
  const ms = /^[\d.]+$/.test(retryAfter) ? Number(retryAfter) * SECOND : Date.parse(retryAfter) - now;
  return ms >= 0 ? ms : null;
}

function innermost(error: unknown): unknown {
  return error instanceof Error && error.cause ? innermost(error.cause) : error;
}

function rootCause(error: unknown): string {
  const cause = innermost(error);
  // The code of a refused tunnel says only that the request was aborted.
  const isProxyRefusal = messageOf(cause).startsWith(PROXY_REFUSED);
  return (isProxyRefusal ? null : codeOf(cause)) ?? clip(oneLine(messageOf(cause)), 100);
}

/** Whether the provider may have processed a request that failed before any reply, for example by timing out. */
export function mayHaveBeenProcessed(error: unknown): boolean {
  if (ApiError.safeParse(error).data?.status !== undefined) return false;
  if (innermost(error) instanceof ProxyError || rootCause(error).startsWith(PROXY_REFUSED)) return false;
  return !/^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(NET|HOST)UNREACH|UND_ERR_CONNECT|ERR_INVALID|bad port)|CERT|TLS|SSL/.test(
    rootCause(error),
  );
}

/** Whether a fault's message says that the provider is overloaded or throttling. */
export function isBusy(message: string): boolean {
  return /^it answered (429|503|529) /.test(message) || message.startsWith(`it answered ${OVERLOADED}`);
}
