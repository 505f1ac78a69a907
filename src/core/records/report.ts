export type ReportState = 'staged' | 'voiced' | 'read';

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
  readAt: number | null;
}

export function reportState({ readAt, seconds }: Report): ReportState {
  if (readAt !== null) return 'read';
  return seconds === null ? 'staged' : 'voiced';
}
