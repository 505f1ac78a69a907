import { z } from 'zod';
import { Provision } from './rule.js';

/** One heading of the constitution, and the text under it. */
export const Clause = z.object({
  /** The heading, in lower case and with dashes. */
  id: z.string(),
  title: z.string(),
  text: z.string(),
  /** The hash of the title and text. A ratification applies only to the wording with this hash. */
  hash: z.string(),
  provisions: z.array(Provision),
});
export type Clause = z.infer<typeof Clause>;

/** The author's approval of a clause. If `clause` is null, the author approved its repeal. */
export interface Ratification {
  id: string;
  clause: Clause | null;
  at: number;
}

/** The clause's text without its effects blocks, and with each paragraph on one line. */
export function proseOf({ text }: Clause): string {
  return text
    .replace(/^```effects\n[\s\S]*?^```$/gm, '')
    .trim()
    .replace(/(?<=\S)\n(?=[\p{L}`“"])(?!```)/gu, ' ');
}
