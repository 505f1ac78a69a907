import { randomUUID } from 'node:crypto';
import { html } from 'hono/html';
import type { FlashMessage } from '../flash-store.js';
import type { Markup } from './layout.js';

const CONFIRMATION = '<p class="flash good" role="status">';

/** A form's result, shown in the form's own place. The page then has no notice of it. */
export function confirmation(content: Markup): Markup {
  return html`<p class="flash good" role="status">${content}</p>`;
}

/**
 * A form's result, which stays in sight wherever the page is scrolled to, until it is closed. The template is for the
 * script, when it gets no answer.
 */
export function notice(flash: FlashMessage | null, body: Markup): Markup {
  const isDue = flash !== null && flash.text !== '' && !String(body).includes(CONFIRMATION);
  return html`<div id="notice">${isDue && message(flash.text, flash.failed, `notice-${randomUUID()}`)}</div>
<template id="failure">${message('', true, 'notice-failure')}</template>`;
}

/** Each message has an id of its own, so that closing one does not close the next. */
function message(text: string, failed: boolean, id: string): Markup {
  return html`<div id="${id}" class="flash ${failed ? 'bad' : 'good'}"><p role="${failed ? 'alert' : 'status'}">${text}</p><label><input type="checkbox" aria-label="Close this message"><span aria-hidden="true">×</span></label></div>`;
}
