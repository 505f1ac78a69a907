import { z } from 'zod';

export type ReportState = 'staged' | 'voiced' | 'announced' | 'read';

/** A work report is a deliverable, or a file that someone else wrote. Steward writes the other two from its record. */
export const ReportKind = z.enum(['night', 'day', 'work']);
export type ReportKind = z.infer<typeof ReportKind>;

export const Correction = z.object({
  at: z.number(),
  by: z.enum(['author', 'integrity']),
  text: z.string(),
});
export type Correction = z.infer<typeof Correction>;

/** A report, less its text. */
export interface ListedReport {
  id: string;
  kind: ReportKind;
  title: string;
  /** The first sentence of its summary. */
  headline: string;
  /** Its short version, point by point, as plain text. */
  summary: string[];
  /** The file that it was taken from. Such a report has passed no gate. */
  file: string | null;
  /** The attempts that it tells of, or the commissions that a file names. It is corrected if another model did those. */
  carries: string[];
  /** A night report's last event. The next one starts after it, so nothing falls between two. */
  throughEvent: number | null;
  stagedAt: number;
  /** Oldest first. Each one starts the report's life again: it is narrated, announced and read anew. */
  corrections: Correction[];
  /** The length of its narration. Null while it has none. */
  seconds: number | null;
  /** When retention removed its audio. It is not narrated again. */
  audioRemovedAt: number | null;
  /** When its notice went into the outbox, and when a channel first confirmed that. */
  toldAt: number | null;
  announcedAt: number | null;
  readAt: number | null;
}

export interface Report extends ListedReport {
  /** Its files are made from this, and can be made again. The first line is the title. */
  markdown: string;
  /** What is read aloud, also as Markdown. It may be shorter: the page holds the rest. */
  script: string;
}

/** A report as it stood after so many corrections. What was done for one edition does not count for the next. */
export const Edition = z.object({
  report: z.string(),
  corrections: z.number(),
});
export type Edition = z.infer<typeof Edition>;

export function editionOf({ id, corrections }: ListedReport): Edition {
  return { report: id, corrections: corrections.length };
}

/** When it was staged, or last corrected. */
export function issuedAt({ stagedAt, corrections }: ListedReport): number {
  return corrections.at(-1)?.at ?? stagedAt;
}

export function reportState({ readAt, announcedAt, seconds }: ListedReport): ReportState {
  if (readAt !== null) return 'read';
  if (announcedAt !== null) return 'announced';
  return seconds === null ? 'staged' : 'voiced';
}

export function hasAudio({ seconds, audioRemovedAt }: ListedReport): boolean {
  return seconds !== null && audioRemovedAt === null;
}
