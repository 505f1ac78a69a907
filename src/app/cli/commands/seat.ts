import { localStamp } from '../../../core/calendar.js';
import { type BudgetWindow, sayPercent, whyUnfit } from '../../../core/records/seat.js';
import { sayDollars } from '../../../core/records/spend.js';
import { figure } from '../../../core/words.js';
import { CONFIG_FILE } from '../../../core/workspace.js';
import { standings } from '../../../orchestrator/budget/standing.js';
import { getLease } from '../../../store/lease.js';
import { seatJson } from '../../json.js';
import type { Invocation } from '../invocation.js';
import { columns, paragraphs } from '../layout.js';
import type { Output } from '../output.js';

function sayWindow({ unit, settled, reserved, limit, per, model }: BudgetWindow): string {
  const say = unit === 'usd' ? sayDollars : figure;
  const budget = `${say(limit)}${unit === 'usd' ? '' : ' tokens'} per ${per}${model ? ` for ${model}` : ''}`;
  return `${say(settled)} of ${budget}${reserved > 0 ? `, and ${say(reserved)} reserved` : ''}`;
}

export function list(invocation: Invocation): Output {
  const { store, config } = invocation.read();
  const [all, holder] = [standings(store, config), getLease(store)?.seat];
  const stamp = (at: number): string => localStamp(at, config.timezone);
  const rows = all.map(({ name, model, percent, band, resetsAt, windows }) => [
    `${name}${name === holder ? ' (lease)' : ''}`,
    ...[model, sayPercent(percent), band, resetsAt === null ? '' : stamp(resetsAt)],
    windows.map(sayWindow).join('; '),
  ]);
  const notes = all.flatMap((standing) => {
    const [{ name, rest, spent, unmeasured }, unfit] = [standing, whyUnfit(standing)];
    return [
      ...(unfit ? [`${name}: ${unfit}.${rest && !spent ? ` It rests until ${stamp(rest.until)}.` : ''}`] : []),
      ...(unmeasured
        ? [`${name}: its replies do not say what they used, so each is charged the most that it could have.`]
        : []),
    ];
  });
  return {
    json: all.map((standing) => seatJson(standing, standing.name === holder)),
    text:
      all.length > 0
        ? paragraphs(
            columns([['SEAT', 'MODEL', 'USED', 'BAND', 'RESETS', 'STEWARD’S OWN USE'], ...rows]),
            notes.join('\n'),
          )
        : `No seats, so no model is called. List one under "seats" in ${CONFIG_FILE}.`,
  };
}
