import type { Edition } from './report.js';

/** A message to the author, in plain text. */
export interface Message {
  /** Identifies what the message is about, however it is worded. */
  subject: string;
  title: string;
  body: string;
  announces?: Edition[];
}

/** A message to one channel. The state is `sent` only after the channel has confirmed it. */
export interface Notice extends Required<Message> {
  id: string;
  channel: string;
  state: 'pending' | 'sent' | 'abandoned';
  tries: number;
  /** Why the last try failed. */
  fault: string | null;
  createdAt: number;
}
