import { randomUUID } from 'node:crypto';
import { html } from 'hono/html';
import { formField } from '../actions.js';
import type { Markup, Visit } from './layout.js';

/** A form that posts to an action. `id` is unique on its page, and the reader returns to it. */
export function actionForm({ back }: Visit, id: string, path: string, content: Markup, className = ''): Markup {
  return html`<form id="${id}" class="${className}" method="post" action="${path}">
<input type="hidden" name="back" value="${back}"><input type="hidden" name="form" value="${id}"><input type="hidden" name="key" value="${randomUUID()}">
${content}
</form>`;
}

/** What the form held, if it has just been refused. */
export function refusedFields({ flash }: Visit, id: string): FormData | null {
  return flash?.form === id ? flash.fields : null;
}

/** What was typed in a field of a form that has just been refused. */
export function typedText(visit: Visit, id: string, name: string): string {
  const fields = refusedFields(visit, id);
  return fields ? formField(fields, name) : '';
}
