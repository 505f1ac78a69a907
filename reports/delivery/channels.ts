import type { Channel } from '../../core/config/notify.js';
import { runProcess } from '../../core/process/run.js';
import type { Message } from '../../core/records/notice.js';
import { sayEnding, succeeded } from '../../core/records/receipt.js';
import { clip } from '../../core/text/text.js';
import { MINUTE } from '../../core/time/duration.js';
import { call, DeliveryFault, urlOf } from './http.js';

/** A message as it leaves. */
export interface Letter extends Pick<Message, 'title' | 'body'> {
  /** The report that it announces, if it announces just one. */
  report: string | null;
  /** The same on every try, so that a receiver can drop a repeat. */
  id: string;
  link: string | null;
}

/** Each channel under the name that the outbox knows it by: its type, and a number from the second of a type on. */
export function channelsOf(notify: readonly Channel[]): Map<string, Channel> {
  return new Map(
    notify.map((channel, index) => {
      const earlier = notify.slice(0, index).filter(({ type }) => type === channel.type).length;
      return [earlier === 0 ? channel.type : `${channel.type}-${earlier + 1}`, channel];
    }),
  );
}

type Sender = (channel: Channel, letter: Letter, signal: AbortSignal, root: string) => Promise<void>;

const SENDERS: Record<Channel['type'], Sender> = {
  /** As JSON to the server's root, which is how ntfy takes a title that is not ASCII. */
  async ntfy(channel, { title, body, link }, signal) {
    const url = urlOf(channel);
    const [, server = '', topic] = /^(.*\/)([^/]+)\/?$/.exec(url.pathname) ?? [];
    if (!topic) throw new DeliveryFault('its address names no topic');
    url.pathname = server;
    await call(
      url,
      { topic, title: clip(title, 200), message: withinBytes(body, 3900), ...(link && { click: link }) },
      signal,
    );
  },

  async slack(channel, { title, body, link }, signal) {
    const words = clip([title, body, link].filter(Boolean).join('\n\n'), 3000);
    const text = words.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
    const answer = await call(urlOf(channel), { text, mrkdwn: false, unfurl_links: false }, signal);
    if (answer !== 'ok') throw new DeliveryFault('it did not answer "ok"');
  },

  /** Without `wait`, Discord reports success for a message that it did not save. */
  async discord(channel, { title, body, link }, signal) {
    const url = urlOf(channel);
    url.searchParams.set('wait', 'true');
    const asText = (text: string): string => text.replace(/[\\*_~`|<>[\]#]/g, '\\$&');
    const end = link ? `\n<${link}>` : '';
    const content = clip(`**${asText(title)}**\n${asText(body)}`, 2000 - end.length) + end;
    await call(url, { content, allowed_mentions: { parse: [] } }, signal);
  },

  async webhook(channel, letter, signal) {
    await call(urlOf(channel), letter, signal, { 'Idempotency-Key': letter.id });
  },

  /** The author's own notifier. It needs their session, so it runs with Steward's environment and no sandbox. */
  async command({ run = [] }, { id, title, body, link }, signal, root) {
    const { ending } = await runProcess({
      argv: typeof run === 'string' ? ['/bin/sh', '-c', run] : run,
      cwd: root,
      env: { ...process.env, STEWARD_NOTICE: id, STEWARD_TITLE: title, STEWARD_BODY: body, STEWARD_LINK: link ?? '' },
      input: `${title}\n\n${body}\n`,
      timeoutMs: MINUTE,
      signal,
    });
    if (!succeeded(ending)) throw new DeliveryFault(`its command ${sayEnding(ending)}`);
  },
};

/** Resolves only once the channel has confirmed the letter. */
export const send: Sender = (channel, ...rest) => SENDERS[channel.type](channel, ...rest);

function withinBytes(text: string, bytes: number): string {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(bytes));
  return clip(text, read);
}
