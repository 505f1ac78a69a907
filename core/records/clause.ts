import { z } from 'zod';
import { Provision } from './rule.js';

/** One heading of the constitution, and what stands under it. */
export const Clause = z.object({
  /** Its heading, in lower case and with dashes. */
  id: z.string(),
  title: z.string(),
  text: z.string(),
  /** Of its title and text. A ratification is of this, and of no other wording. */
  hash: z.string(),
  provisions: z.array(Provision),
});
export type Clause = z.infer<typeof Clause>;

/** The author's assent to a clause or, with none, to its repeal. */
export interface Ratification {
  id: string;
  clause: Clause | null;
  at: number;
}

/** Its words without its effects blocks, and with each paragraph on one line. */
export function proseOf({ text }: Clause): string {
  return text
    .replace(/^```effects\n[\s\S]*?^```$/gm, '')
    .trim()
    .replace(/(?<=\S)\n(?=[\p{L}`“"])(?!```)/gu, ' ');
}
