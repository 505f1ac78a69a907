/** How long work tells a watching person where it is. It is never part of the record. */
export interface Progress {
  /** What is going on now. Replaces the last such line. */
  doing(text: string): void;
  /** Something that has ended. The line stays. */
  done(text: string): void;
}
