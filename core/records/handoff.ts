/** After `scheduled`, each state is one recorded step: `stopped` → `briefed` → `proven` → `transferred`. */
export type HandoffState = 'scheduled' | 'stopped' | 'briefed' | 'proven' | 'transferred' | 'dropped';

/** The lease's move from one seat to another. A caretaker stands for a seat that is null. */
export interface Handoff {
  id: string;
  state: HandoffState;
  /** `band`: the seat is filling. `unfit`: it can do no more. `return`: a caretaker has a seat to give way to. */
  trigger: 'band' | 'unfit' | 'return' | 'author';
  from: string | null;
  reason: string;
  /** The successor that the author named. */
  override: string | null;
  /** When one that is scheduled begins, whatever is in flight. */
  dueAt: number;
  inFlight: string[];
  successor: string | null;
  /** Why that successor or, once it is dropped, why that was. */
  why: string | null;
  briefing: string | null;
  /** Null if the proof was put off. */
  servedModel: string | null;
}
