import { StewardError } from '../../core/errors.js';
import type { ActionRun } from '../../core/records/action.js';
import { clip } from '../../core/text/text.js';
import { listActionRuns } from '../../store/actions.js';
import type { Session } from '../session.js';

/** The oldest first. */
export function list(session: Session): ActionRun[] {
  return listActionRuns(session.read().store);
}

export function show(session: Session, name: string): ActionRun {
  const run = list(session).find(({ id }) => [name.toLowerCase(), `action-${name}`].includes(id));
  if (run) return run;
  throw new StewardError('not-found', `There is no run "${clip(name, 60)}". See "steward action list".`);
}
