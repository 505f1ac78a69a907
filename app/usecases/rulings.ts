import { checkNoteSize } from '../../core/limits.js';
import type { Progress } from '../../core/progress.js';
import type { ProbeResult } from '../../core/records/ruling.js';
import type { NewRulingInput } from '../../decisions/add-ruling.js';
import { addRuling, checkRulingInput, resolveInForce, revokeRuling } from '../../decisions/add-ruling.js';
import { pinRuling, resolveRuling } from '../../decisions/rulings.js';
import { asTopic } from '../../decisions/subject.js';
import { getRuling, listRulings, rulingsInForce } from '../../store/rulings.js';
import type { Session } from '../session.js';
import type { RulingDetails } from './details.js';
import { rulingDetails } from './details.js';

/** Adds a ruling directly, without a card. */
export function add(session: Session, input: NewRulingInput, pinned: boolean): RulingDetails {
  checkRulingInput(input);
  const { store } = input.item === null && input.supersedes === null ? session.write() : session.amend();
  return store.write(() => {
    const { id } = addRuling(store, { ...input, topic: asTopic(input.topic) });
    if (pinned) pinRuling(store, id, true);
    return rulingDetails(store, getRuling(store, id));
  });
}

/** The oldest first. A ruling that only answered a card counts as "not ended", but not as "in force". */
export function list(session: Session, filter: 'all' | 'not ended' | 'in force'): RulingDetails[] {
  const { store } = session.read();
  const found =
    filter === 'in force' ? rulingsInForce(store) : listRulings(store).filter(({ end }) => filter === 'all' || !end);
  return found.map((ruling) => rulingDetails(store, ruling));
}

export function show(session: Session, name: string): RulingDetails {
  const { store } = session.read();
  return rulingDetails(store, resolveRuling(store, name));
}

export function pin(session: Session, name: string, pinned: boolean): RulingDetails {
  const { store } = session.amend();
  const { id } = resolveInForce(store, name);
  pinRuling(store, id, pinned);
  return rulingDetails(store, getRuling(store, id));
}

export function revoke(
  session: Session,
  name: string,
  because: string | null,
): { ruling: RulingDetails; wasInForce: boolean } {
  const { store } = session.amend();
  checkNoteSize('--because', because);
  const wasInForce = revokeRuling(store, name, because?.trim() || null);
  return { ruling: rulingDetails(store, resolveRuling(store, name)), wasInForce };
}

export type ProbedRuling = ProbeResult & { ruling: string; text: string };

/** Runs one ruling's probe. Without `name`, runs the probes of all rulings in force. */
export async function check(
  session: Session,
  name: string | undefined,
  progress: Progress,
  signal: AbortSignal,
): Promise<ProbedRuling[]> {
  const { store, workspace, config } = session.read();
  const { runProbe } = await import('../../orchestrator/night/probes.js');
  const chosen = name === undefined ? rulingsInForce(store) : [resolveRuling(store, name)];
  const results: ProbedRuling[] = [];
  for (const { id, text, probe } of chosen) {
    progress.doing(`Probing ${id}`);
    if (probe) results.push({ ruling: id, text, ...(await runProbe(workspace, config, store.clock, probe, signal)) });
  }
  return results;
}
