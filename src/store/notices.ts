import type { Message, Notice } from '../core/records/notice.js';
import { query } from './query.js';
import type { Store } from './store.js';

const SELECT =
  'SELECT id, channel, subject, title, body, report, state, tries, fault, created_at AS createdAt FROM notices';

const pending = query<[], Notice>(`${SELECT} WHERE state = 'pending' ORDER BY n`);
const about = query<[string, number], Notice>(`${SELECT} WHERE subject = ? AND created_at >= ? ORDER BY n DESC`);
const insert = query<[Message & { channel: string; now: number }], { id: string }>(`
  INSERT INTO notices (channel, subject, title, body, report, state, tries, created_at)
  VALUES (@channel, @subject, @title, @body, @report, 'pending', 0, @now) RETURNING id`);
const update = query<[Pick<Notice, 'id' | 'state' | 'tries' | 'fault'>]>(
  'UPDATE notices SET state = @state, tries = @tries, fault = @fault WHERE id = @id',
);

/** Oldest first. */
export function pendingNotices(store: Store): Notice[] {
  return pending.all(store);
}

/** Newest first. */
export function noticesAbout(store: Store, subject: string, since: number): Notice[] {
  return about.all(store, subject, since);
}

export function insertNotice(store: Store, channel: string, message: Message): string {
  return insert.one(store, { ...message, channel, now: store.clock.now() }).id;
}

export function updateNotice(store: Store, notice: Pick<Notice, 'id' | 'state' | 'tries' | 'fault'>): void {
  update.run(store, notice);
}
