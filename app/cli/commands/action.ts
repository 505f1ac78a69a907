import { shellLine } from '../../../core/text/text.js';
import { localStamp } from '../../../core/time/calendar.js';
import * as actions from '../../usecases/actions.js';
import { actionJson } from '../../views/decisions.js';
import type { Invocation } from '../invocation.js';
import { columns, fields, paragraphs } from '../layout.js';
import type { Output } from '../output.js';
import { processText } from './process-text.js';

export function list({ session }: Invocation): Output {
  const { config } = session;
  const runs = actions.list(session);
  const rows = runs.map(({ id, at, offer, state }) => [
    id,
    localStamp(at, config.timezone),
    offer.action,
    state,
    offer.target,
  ]);
  return {
    json: runs.map(actionJson),
    text:
      rows.length > 0 ? columns([['ID', 'TAPPED', 'ACTION', 'RESULT', 'TARGET'], ...rows]) : 'No action has been run.',
  };
}

export function show({ session }: Invocation, name: string): Output {
  const { config } = session;
  const run = actions.show(session, name);
  const { id, offer, state, cause, receipt, ruling, at } = run;
  const variables = Object.entries(offer.env).map(([variable, value]) => `${variable}=${shellLine([value])}`);
  const facts = fields([
    ['Result', `${state}${cause ? `: ${cause}` : ''}`],
    ['Tapped', `${localStamp(at, config.timezone)}, in ${ruling}`],
    ['Command', offer.run],
    ['Given', variables.join('\n')],
    ['To undo it', offer.undo],
  ]);
  return {
    json: actionJson(run),
    text: paragraphs(
      `${id}: ${offer.action}, for ${offer.target}`,
      facts,
      receipt && processText('The command', receipt),
    ),
  };
}
