import type { Edition } from './report.js';

/** What the author is told. All of it is plain text. */
export interface Message {
  /** What it is about, whatever the words. */
  subject: string;
  title: string;
  body: string;
  announces?: Edition[];
}

/** A message on its way to one channel. It is `sent` only once that channel has confirmed it. */
export interface Notice extends Required<Message> {
  id: string;
  channel: string;
  state: 'pending' | 'sent' | 'abandoned';
  tries: number;
  /** Why the last try failed. */
  fault: string | null;
  createdAt: number;
}
