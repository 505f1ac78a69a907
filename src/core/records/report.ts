export type ReportState = 'staged' | 'voiced' | 'announced' | 'read';

export interface Report {
  id: string;
  kind: 'night';
  title: string;
  /** The first sentence of its short version. */
  headline: string;
  /** Its files are made from this, and can be made again. */
  markdown: string;
  /** What is read aloud, also as Markdown. It is shorter: the page holds the rest. */
  script: string;
  /** The last event that it tells of. The next report starts after it, so nothing falls between two. */
  throughEvent: number;
  stagedAt: number;
  /** The length of its narration. Null while it has none. */
  seconds: number | null;
  /** When retention removed its audio. It is not narrated again. */
  audioRemovedAt: number | null;
  /** When a channel first confirmed a notice of it. */
  announcedAt: number | null;
  readAt: number | null;
}

export function reportState({ readAt, announcedAt, seconds }: Report): ReportState {
  if (readAt !== null) return 'read';
  if (announcedAt !== null) return 'announced';
  return seconds === null ? 'staged' : 'voiced';
}

export function hasAudio({ seconds, audioRemovedAt }: Report): boolean {
  return seconds !== null && audioRemovedAt === null;
}
