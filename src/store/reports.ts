import type { Report } from '../core/records/report.js';
import { query } from './query.js';
import type { Store } from './store.js';

export type NewReport = Omit<Report, 'id' | 'stagedAt' | 'seconds' | 'audioRemovedAt' | 'announcedAt' | 'readAt'>;

const SELECT = `
  SELECT id, kind, title, headline, markdown, script, through_event AS throughEvent, staged_at AS stagedAt, seconds,
    audio_removed_at AS audioRemovedAt, announced_at AS announcedAt, read_at AS readAt
  FROM reports`;

const byId = query<[string], Report>(`${SELECT} WHERE id = ?`);
const newestFirst = query<[number], Report>(`${SELECT} ORDER BY n DESC LIMIT ?`);
const unread = query<[], { n: number }>('SELECT count(*) AS n FROM reports WHERE read_at IS NULL');
const insert = query<[NewReport & { now: number }], { id: string }>(`
  INSERT INTO reports (kind, title, headline, markdown, script, through_event, staged_at)
  VALUES (@kind, @title, @headline, @markdown, @script, @throughEvent, @now) RETURNING id`);
const voiced = query<[number, string]>('UPDATE reports SET seconds = ? WHERE id = ?');
const silenced = query<[number, string]>('UPDATE reports SET audio_removed_at = ? WHERE id = ?');
const announced = query<[number, string]>('UPDATE reports SET announced_at = ? WHERE id = ? AND announced_at IS NULL');
const read = query<[number, string]>('UPDATE reports SET read_at = ? WHERE id = ? AND read_at IS NULL');

export function findReport(store: Store, id: string): Report | null {
  return byId.get(store, id);
}

export function getReport(store: Store, id: string): Report {
  return byId.one(store, id);
}

/** Newest first. */
export function listReports(store: Store): Report[] {
  return newestFirst.all(store, -1);
}

export function latestReport(store: Store): Report | null {
  return newestFirst.get(store, 1);
}

export function countUnread(store: Store): number {
  return unread.one(store).n;
}

export function insertReport(store: Store, report: NewReport): string {
  return insert.one(store, { ...report, now: store.clock.now() }).id;
}

export function markVoiced(store: Store, id: string, seconds: number): void {
  voiced.run(store, seconds, id);
}

/** False if it had been read before. */
export function markRead(store: Store, id: string): boolean {
  return read.run(store, store.clock.now(), id) > 0;
}

export function markAudioRemoved(store: Store, id: string): void {
  silenced.run(store, store.clock.now(), id);
}

/** False if it had been announced before. */
export function markAnnounced(store: Store, id: string): boolean {
  return announced.run(store, store.clock.now(), id) > 0;
}
