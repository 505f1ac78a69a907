import { html } from 'hono/html';
import type { Config } from '../../../core/config/schema.js';
import { type BudgetWindow, sayBudget, sayPercent, UNMEASURED, whyUnavailable } from '../../../core/records/seat.js';
import { sayDollars } from '../../../core/records/spend.js';
import { asSentence, capitalize, formatNumber } from '../../../core/text/words.js';
import { localStamp } from '../../../core/time/calendar.js';
import { CONFIG_FILE } from '../../../core/workspace.js';
import type { SeatDetails } from '../../usecases/seats.js';
import { badge, emptyState } from './components.js';
import type { Markup, Page } from './layout.js';

function gauge(window: BudgetWindow, schedulePercent: number, zone: string): Markup {
  const { unit, settled, reserved, limit, percent, actsAt, resetsAt } = window;
  const name = capitalize(sayBudget(window).replace(/^its /, ''));
  if (window.isUnknown) return html`<p class="axis"><span>${name}</span><span>unknown</span></p>`;
  const format = unit === 'usd' ? sayDollars : formatNumber;
  let colorClass = 'good';
  if (percent >= actsAt) colorClass = 'bad';
  else if (percent >= schedulePercent) colorClass = 'wary';
  const used =
    unit === 'percent'
      ? 'The provider’s figure, with your own use'
      : `${format(settled)} of ${format(limit)}${unit === 'usd' ? '' : ' tokens'}`;
  return html`<p class="axis"><span>${name}</span><span>${sayPercent(percent)}</span></p>
<div class="track gauge" role="meter" aria-label="${sayBudget(window)}" aria-valuenow="${Math.min(100, Math.floor(percent))}" aria-valuemin="0" aria-valuemax="100">
<i class="${colorClass}" style="width:${Math.min(100, percent).toFixed(1)}%"></i>${[schedulePercent, actsAt].map((band) => html`<u style="left:${band}%"></u>`)}</div>
<p class="aside">${used}${reserved > 0 && `, and ${format(reserved)} reserved`}${resetsAt !== null && ` · resets ${localStamp(resetsAt, zone)}`}</p>`;
}

export function seatsPage(all: readonly SeatDetails[], config: Config): Page {
  const { schedule: schedulePercent, act: actPercent } = config.orchestrator.bands;
  const seats = all.map((seat) => {
    const { name, model, band, windows, unmeasured, holdsLease } = seat;
    const unfit = whyUnavailable(seat);
    return html`<article><h2 class="name">${name} ${badge(band)} ${holdsLease && badge('lease', 'holds the lease')}</h2><p class="aside">${model}</p>
${windows.map((window) => gauge(window, schedulePercent, config.timezone))}
${unfit && html`<p class="flash wary">${asSentence(unfit)}</p>`}
${unmeasured && html`<p class="aside">${asSentence(UNMEASURED[unmeasured])}</p>`}</article>`;
  });
  return {
    title: 'Seats',
    body: html`<h1>Seats</h1>${
      all.length > 0
        ? html`<p class="aside">A budget shows Steward’s own use. At the first mark, ${schedulePercent}%, a handoff is scheduled. At the second, ${actPercent}% or the seat’s own stopAt, nothing more starts.</p>${seats}`
        : emptyState(
            'There is no seat, so no model is called.',
            html`List one under <code>seats</code> in ${CONFIG_FILE}.`,
          )
    }`,
  };
}
