import type { Context } from 'hono';
import { html } from 'hono/html';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { type ErrorCode, EXIT, toStewardError } from '../../core/errors.js';
import { layout } from '../../reports/render/page.js';
import { errorJson } from '../views/error.js';
import { renderLayout } from './pages/layout.js';

/** An error with the HTTP status to respond with. */
export class HttpError extends Error {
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

const TITLE_BY_STATUS: Partial<Record<ContentfulStatusCode, string>> = {
  401: 'This page is private',
  404: 'Nothing here',
};

function toHttpError(error: unknown): HttpError {
  if (error instanceof HttpError) return error;
  const { code, exit, message, details } = toStewardError(error);
  const defaultStatus = exit === EXIT.badInput ? 400 : 409;
  return new HttpError(STATUS_BY_CODE[code] ?? defaultStatus, code, message, details);
}

/** An API request gets the same JSON error as the CLI. Any other request gets an HTML page. */
export function errorResponse(c: Context, error: unknown): Response {
  const { status, code, message, details } = toHttpError(error);
  const headers = status === 401 ? { 'WWW-Authenticate': 'Bearer' } : undefined;
  if (c.req.path.startsWith('/api/')) return c.json(errorJson({ code, message, details }), status, headers);
  const title = TITLE_BY_STATUS[status] ?? 'That did not work';
  const body = html`<h1>${title}</h1><p>${message}</p>`;
  if (status === 401) return c.html(layout(title, '', String(body)), status, headers);
  // The store may be what failed, so the tabs have no counts.
  return c.html(renderLayout({ cards: 0, reports: 0 }, c.req.path, { title, body }, null), status);
}
