/** After `scheduled`, each state is one recorded step: `stopped` → `briefed` → `proven` → `transferred`. */
export type HandoffState = 'scheduled' | 'stopped' | 'briefed' | 'proven' | 'transferred' | 'dropped';

/** The lease's move from one seat to another. A null seat means the caretaker. */
export interface Handoff {
  id: string;
  state: HandoffState;
  /**
   * `band`: the seat's budget is nearly used. `unfit`: the seat cannot work. `return`: a seat can take over from the
   * caretaker.
   */
  trigger: 'band' | 'unfit' | 'return' | 'author';
  from: string | null;
  reason: string;
  /** The successor that the author named. */
  override: string | null;
  /** When a scheduled handoff begins, even if attempts are still running. */
  dueAt: number;
  inFlight: string[];
  successor: string | null;
  /** Why the successor was chosen or, for a dropped handoff, why it was dropped. */
  why: string | null;
  briefing: string | null;
  /** The model that answered the test call to the successor. Null if that call was postponed. */
  servedModel: string | null;
}
