import type { Context } from 'hono';
import { html } from 'hono/html';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { type ErrorCode, EXIT, toStewardError } from '../../core/errors.js';
import { layout } from '../../reports/render/page.js';
import { errorJson } from '../views/error.js';

/** A request that is not served, and why. */
export class Refusal extends Error {
  constructor(
    readonly status: ContentfulStatusCode,
    readonly code: string,
    message: string,
    readonly details: object = {},
  ) {
    super(message);
  }
}

const STATUS_BY_CODE: Partial<Record<ErrorCode, ContentfulStatusCode>> = {
  'not-found': 404,
  'too-large': 413,
  unexpected: 500,
  'store-unavailable': 503,
};

function refusalFor(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  const { code, exit, message, details } = toStewardError(error);
  return new Refusal(STATUS_BY_CODE[code] ?? (exit === EXIT.badInput ? 400 : 409), code, message, details);
}

/** Programs get the CLI's JSON, and people a page. */
export function refuse(c: Context, error: unknown): Response {
  const { status, code, message, details } = refusalFor(error);
  const headers = status === 401 ? { 'WWW-Authenticate': 'Bearer' } : undefined;
  if (c.req.path.startsWith('/api/')) return c.json(errorJson({ code, message, details }), status, headers);
  const title = status === 404 ? 'Nothing here' : status === 401 ? 'This page is private' : 'That did not work';
  return c.html(
    layout(
      title,
      status === 401 ? '' : '<a href="/">This morning</a>',
      String(html`<h1>${title}</h1><p>${message}</p>`),
    ),
    status,
    headers,
  );
}
