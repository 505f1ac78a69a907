import sanitizeHtml from 'sanitize-html';

const ESCAPES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"' };

/** A page's words as a reader sees them, with no tags. The sanitizer decodes every entity except these four. */
export function readableText(page: string): string {
  return sanitizeHtml(page, { allowedTags: [] }).replace(
    /&(?:amp|lt|gt|quot);/g,
    (entity) => ESCAPES[entity] ?? entity,
  );
}
