import sanitizeHtml from 'sanitize-html';
import { z } from 'zod';
import { isWebAddress } from '../../../core/config/fields.js';
import { SECOND } from '../../../core/duration.js';
import { checkSize, LIMITS } from '../../../core/limits.js';
import { comparableUrl } from '../../../core/records/citations.js';
import { RESULT_BYTES, Refused, type Tool, tool, untrusted } from './tool.js';

export const fetchTool: Tool = tool(
  'fetch',
  'Get a web page as text. A long page comes in parts. Cite only addresses that you have fetched.',
  { url: z.string(), offset: z.int().min(0).max(1e9).default(0).describe('The first character to show') },
  async ({ url, offset }, signal) => {
    if (!isWebAddress(url)) throw new Refused(`${url} is not an http:// or https:// address`);
    const response = await fetch(url, {
      headers: { 'User-Agent': 'Steward' },
      signal: AbortSignal.any([signal, AbortSignal.timeout(30 * SECOND)]),
    });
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
    const text = type.includes('html') ? wordsOf(body) : body;
    const end = offset + RESULT_BYTES;
    const more = end < text.length ? `\nIt has ${text.length} characters. Read on from offset ${end}.` : '';
    return {
      text: untrusted(response.url, text.slice(offset, end)) + more,
      target: comparableUrl(url),
      note: comparableUrl(response.url),
    };
  },
);

function wordsOf(html: string): string {
  const spaced = html.replace(/<\/(p|div|li|tr|h\d|pre)>|<br/gi, '\n$&');
  return sanitizeHtml(spaced, { allowedTags: ['a'], allowedAttributes: { a: ['href'] } }).replace(/\s+/g, (gap) =>
    gap.includes('\n') ? '\n' : ' ',
  );
}
