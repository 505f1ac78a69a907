import { z } from 'zod';
import { codeOf, messageOf } from '../core/errors.js';
import type { CallFault } from '../core/records/seat.js';
import { clip, oneLine } from '../core/text/text.js';
import { MINUTE, SECOND } from '../core/time/duration.js';

/** A stream that ended before its reply did. */
export class Unfinished extends Error {
  constructor(readonly events: number) {
    super(events > 0 ? 'its reply broke off' : 'it did not answer with a stream of events. Check baseUrl and api');
  }
}

/** A provider that asks for a longer wait than this has run out, as far as tonight's work goes. */
const LONGEST_WAIT = MINUTE;

const SPENT = /billing_error|spend_limit|usage_limit|insufficient_quota|credit.balance|usage limit|hit your limit/i;
const TOO_LONG = /request_too_large|context_length|prompt is too long|context (length|window|size)/i;
const REJECTED = /invalid_request_error|not_found_error|invalid_prompt/;

const word = z.string().nullish().catch(null);

/** What the two SDKs' errors have in common. */
const ApiError = z.object({
  message: z.string(),
  status: z.number().optional(),
  // To name Headers before it is needed would load all of fetch into every command.
  headers: z
    .custom<Headers>((value) => value instanceof Headers)
    .optional()
    .catch(undefined),
  type: word,
  code: word,
  errorCode: word,
  apiMessage: word,
});

/** Sorts whatever a call threw. `now` is for a Retry-After that is a date, and `key` is redact out if it is echoed. */
export function faultFrom(error: unknown, now: number, key: string | null): CallFault {
  const fault = (kind: CallFault['class'], message: string): CallFault => ({
    class: kind,
    message,
    retryAfterMs: null,
  });
  if (error instanceof Unfinished) return fault(error.events > 0 ? 'passing' : 'unusable', error.message);
  if (error instanceof z.ZodError || error instanceof SyntaxError) {
    const where =
      error instanceof z.ZodError
        ? `at ${z.core.toDotPath(error.issues[0]?.path ?? []) || 'its top'}`
        : 'it is not JSON';
    return fault('unusable', `its reply is malformed (${where})`);
  }
  const { data: said } = ApiError.safeParse(error);
  if (!said || (said.status === undefined && !said.type && !said.headers)) {
    return fault('passing', `it could not be reached (${rootCause(error)})`);
  }
  const { status, headers, type, code, errorCode, apiMessage, message } = said;
  const told = apiMessage ?? message.replace(/^\d{3} /, '');
  const words = clip(oneLine(key ? told.replaceAll(key, '[the key]') : told), 300);
  const retryAfterMs = waitAskedBy(headers, now);
  return {
    class:
      (retryAfterMs ?? 0) > LONGEST_WAIT ? 'exhausted' : classOf(status, `${type} ${code} ${errorCode} ${message}`),
    message: `it answered ${status ?? 'with an error'} (${words})`,
    retryAfterMs,
  };
}

/** A spend limit comes as 400, 402 or 429, so the words are read before the status. One from inside a stream has none. */
function classOf(status: number | undefined, words: string): CallFault['class'] {
  if (status === 402 || SPENT.test(words)) return 'exhausted';
  if (status === 413 || TOO_LONG.test(words)) return 'too-long';
  if (status === undefined) return REJECTED.test(words) ? 'rejected' : 'passing';
  if (status >= 500 || [408, 409, 429].includes(status)) return 'passing';
  return status === 401 || status === 403 || status < 400 ? 'unusable' : 'rejected';
}

function waitAskedBy(headers: Headers | undefined, now: number): number | null {
  const asked = headers?.get('retry-after');
  if (!asked) return null;
  const ms = /^[\d.]+$/.test(asked) ? Number(asked) * SECOND : Date.parse(asked) - now;
  return ms >= 0 ? ms : null;
}

function rootCause(error: unknown): string {
  if (error instanceof Error && error.cause) return rootCause(error.cause);
  return codeOf(error) ?? clip(oneLine(messageOf(error)), 100);
}

/** Whether a request that threw before any reply may still have been worked on, as one that timed out may. */
export function mayHaveBeenTaken(error: unknown): boolean {
  if (ApiError.safeParse(error).data?.status !== undefined) return false;
  return !/^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(NET|HOST)UNREACH|UND_ERR_CONNECT|ERR_INVALID|bad port)|CERT|TLS|SSL/.test(
    rootCause(error),
  );
}

/** Whether a fault's message is of a provider that is overloaded or throttling. */
export function isBusy(message: string): boolean {
  return /^it answered (429|503|529) /.test(message);
}
