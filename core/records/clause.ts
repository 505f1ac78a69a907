import type { Provision } from './rule.js';

/** One heading of the constitution, and what stands under it. */
export interface Clause {
  /** Its heading, in lower case and with dashes. */
  id: string;
  title: string;
  text: string;
  /** Of its title and text. A ratification is of this, and of no other wording. */
  hash: string;
  provisions: Provision[];
}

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
