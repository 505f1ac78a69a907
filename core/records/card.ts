import { z } from 'zod';

export const CardOption = z.object({
  /** What the author types: a built-in choice such as `merge`, or an answer that the asker offered. */
  name: z.string(),
  /** What will happen, as a phrase. */
  does: z.string(),
});
export type CardOption<Name extends string = string> = z.infer<typeof CardOption> & { name: Name };

/** One of the things that a card asks about. */
export const CardRow = z.object({
  /** Null for a finding that is not about an item. */
  item: z.string().nullable(),
  finding: z.string().optional(),
  /** Identifies a row that is neither an item nor a finding. */
  key: z.string().optional(),
  ref: z.string().nullable(),
  title: z.string(),
  note: z.string(),
});
export type CardRow = z.infer<typeof CardRow>;

/** The data that an answer acts on. Each kind in `decisions/kinds/` defines and checks the other fields. */
export const CardPayload = z.looseObject({ kind: z.string() });
export type CardPayload = z.infer<typeof CardPayload>;

/** Pairs of a label and a text. */
export const CardEvidence = z.array(z.tuple([z.string(), z.string()]));
export type CardEvidence = z.infer<typeof CardEvidence>;

export interface Question {
  /** Identifies the question, however it is worded. Only one card for each subject is open at a time. */
  subject: string;
  origin: 'drain' | 'worker' | 'dispatch' | 'gate' | 'budget' | 'merge' | 'action' | 'offer' | 'cli';
  payload: CardPayload;
  question: string;
  why: string;
  /** Recorded facts that help the author to answer. */
  evidence?: CardEvidence;
  options: CardOption[];
  recommendation: string | null;
  rows: CardRow[];
  /** The commissions that wait for the answer. */
  blocks: string[];
}

/** `withdrawn`: Steward closed the card because its cause was gone. `retracted`: the asker or the author closed it. */
export type CardState = 'open' | 'answered' | 'withdrawn' | 'retracted';

export interface Card extends Required<Question> {
  id: string;
  state: CardState;
  /** How many times the question was asked while the card was open. */
  count: number;
  openedAt: number;
}

export function itemsOn({ rows }: Pick<Card, 'rows'>): string[] {
  return rows.flatMap(({ item }) => item ?? []);
}

/** The id of a row in `--except` and in a tick box. */
export function rowId({ item, finding, key }: CardRow): string {
  return item ?? finding ?? key ?? '';
}

/** The labels of evidence that is shown in full, with its line breaks. */
export const EVIDENCE_LABELS = {
  words: 'The model’s own words',
  notDone: 'It has not done',
  followUps: 'It proposes next',
  cites: 'It cites',
  objection: 'The reviewer objects',
  reviewFindings: 'The reviewer finds',
  objectionLine: 'At the line',
  objectionTest: 'Its test, which Steward ran',
  steps: 'The steps',
  testEdits: 'Changes to tests',
  originalTests: 'With the original tests',
  failingTests: 'Failing tests',
  printed: 'It printed',
  comment: 'A comment',
  failedCheck: 'A failed check',
  othersCommits: 'Someone else pushed',
} as const;

export function evidenceFormatOf(label: string): 'line' | 'words' | 'code' {
  const { words, notDone, followUps, cites, steps, objection, reviewFindings, comment, ...code } = EVIDENCE_LABELS;
  const isAmong = (labels: string[]): boolean => labels.includes(label);
  if (isAmong([words, notDone, followUps, cites, steps, objection, reviewFindings, comment])) return 'words';
  return isAmong(Object.values(code)) ? 'code' : 'line';
}

/** How many cards the morning shows. */
export const MORNING_CARDS = 7;
