import { z } from 'zod';
import type { Message, Notice } from '../core/records/notice.js';
import { Edition } from '../core/records/report.js';
import { readJson } from './json.js';
import { nextNumber } from './numbers.js';
import { query, type Stored } from './query.js';
import type { Store } from './store.js';

export const Editions = z.array(Edition);

const SELECT =
  'SELECT id, channel, subject, title, body, announces, state, tries, fault, created_at AS createdAt FROM notices';

const pending = query<[], Stored<Notice>>(`${SELECT} WHERE state = 'pending' ORDER BY n`);
const announcing = query<[string, number], Stored<Notice>>(`
  ${SELECT} WHERE state <> 'sent'
  AND EXISTS (SELECT 1 FROM json_each(announces) WHERE value ->> 'report' = ? AND value ->> 'corrections' = ?) ORDER BY n DESC`);
const bySubject = query<[string, number], Stored<Notice>>(
  `${SELECT} WHERE subject = ? AND created_at >= ? ORDER BY n DESC`,
);
const insert = query<[Stored<Required<Message>> & { channel: string; now: number }], { id: string }>(`
  INSERT INTO notices (n, channel, subject, title, body, announces, state, tries, created_at)
  VALUES (${nextNumber('notices')}, @channel, @subject, @title, @body, @announces, 'pending', 0, @now) RETURNING id`);
const update = query<[Pick<Notice, 'id' | 'state' | 'tries' | 'fault'>]>(
  'UPDATE notices SET state = @state, tries = @tries, fault = @fault WHERE id = @id',
);

function revive(row: Stored<Notice>): Notice {
  return { ...row, announces: readJson(Editions, row.announces, `the reports that ${row.id} announces`) };
}

/** The notices of this edition that no channel has confirmed. Newest first. */
export function unsentNoticesOf(store: Store, { report, corrections }: Edition): Notice[] {
  return announcing.all(store, report, corrections).map(revive);
}

/** Oldest first. */
export function pendingNotices(store: Store): Notice[] {
  return pending.all(store).map(revive);
}

/** Newest first. */
export function noticesAbout(store: Store, subject: string, since: number): Notice[] {
  return bySubject.all(store, subject, since).map(revive);
}

export function insertNotice(store: Store, channel: string, message: Message): string {
  const announces = JSON.stringify(message.announces ?? []);
  return insert.one(store, { ...message, announces, channel, now: store.clock.now() }).id;
}

export function updateNotice(store: Store, notice: Pick<Notice, 'id' | 'state' | 'tries' | 'fault'>): void {
  update.run(store, notice);
}
