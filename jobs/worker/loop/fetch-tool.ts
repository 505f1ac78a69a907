import sanitizeHtml from 'sanitize-html';
import { z } from 'zod';
import { isWebAddress } from '../../../core/config/fields.js';
import { httpFetch } from '../../../core/http.js';
import { checkSize, LIMITS } from '../../../core/limits.js';
import { comparableUrl } from '../../../core/records/citations.js';
import { startOf } from '../../../core/text/text.js';
import { SECOND } from '../../../core/time/duration.js';
import { untrusted } from '../../../models/prompt.js';
import { Refused, type Tool, type ToolContext, tool } from './tool.js';

const MAX_REDIRECTS = 10;

export const fetchTool: Tool = tool(
  'fetch',
  'Get a web page as text. A long page comes in parts. Cite only addresses that you have fetched. If the author has not allowed the host, the work stops until they answer, so fetch only what it cannot do without.',
  { url: z.string(), offset: z.int().min(0).max(1e9).default(0).describe('The first character to show') },
  async ({ url, offset }, context) => {
    const response = await fetchWithRedirects(url, context);
    const type = response.headers.get('Content-Type') ?? 'text/plain';
    if (!response.ok || !/^text\/|json|xml|javascript/.test(type)) {
      await response.body?.cancel();
      throw new Error(response.ok ? `it is ${type}, and not text` : `it answered with status ${response.status}`);
    }
    let body = '';
    for await (const piece of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
      body += piece;
      checkSize('The page', body.length, LIMITS.editedBytes);
    }
    const text = context.redactor.redact(type.includes('html') ? htmlToText(body) : body);
    const end = offset + startOf(text.slice(offset), context.maxBytes).length;
    const more = end < text.length ? `\nIt has ${text.length} characters. Read on from offset ${end}.` : '';
    return {
      text: untrusted(response.url, text.slice(offset, end)) + more,
      target: comparableUrl(url),
      note: comparableUrl(response.url),
      page: { urls: [url, response.url].map(comparableUrl), text: text.slice(offset, end) },
    };
  },
);

/**
 * Every host in a redirect chain goes through admission first, so an allowed host cannot forward the request to
 * another.
 */
async function fetchWithRedirects(start: string, { signal, requireEffect }: ToolContext): Promise<Response> {
  const deadline = AbortSignal.any([signal, AbortSignal.timeout(30 * SECOND)]);
  let url = start;
  for (let hops = 0; hops <= MAX_REDIRECTS; hops += 1) {
    if (!isWebAddress(url)) throw new Refused(`${url} is not an http:// or https:// address`);
    requireEffect('network', new URL(url).hostname.replace(/\.$/, ''));
    const response = await httpFetch(url, {
      headers: { 'User-Agent': 'Steward' },
      redirect: 'manual',
      signal: deadline,
    });
    const isRedirect = response.status >= 300 && response.status < 400;
    const next = isRedirect ? response.headers.get('Location') : null;
    if (!next) return response;
    await response.body?.cancel();
    url = new URL(next, url).href;
  }
  throw new Error('it redirects without end');
}

function htmlToText(html: string): string {
  const spaced = html.replace(/<\/(p|div|li|tr|h\d|pre)>|<br/gi, '\n$&');
  return sanitizeHtml(spaced, { allowedTags: ['a'], allowedAttributes: { a: ['href'] } }).replace(/\s+/g, (gap) =>
    gap.includes('\n') ? '\n' : ' ',
  );
}
