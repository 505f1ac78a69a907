import { html } from 'hono/html';
import type { Config } from '../../../core/config/schema.js';
import { type BudgetWindow, sayBudget, sayPercent, UNMEASURED, whyUnfit } from '../../../core/records/seat.js';
import { sayDollars } from '../../../core/records/spend.js';
import { capital, figure, sentence } from '../../../core/text/words.js';
import { localStamp } from '../../../core/time/calendar.js';
import { CONFIG_FILE } from '../../../core/workspace.js';
import type { SeatDetails } from '../../usecases/seats.js';
import { badge, empty } from './parts.js';
import type { Markup, Page } from './shell.js';

function gauge(window: BudgetWindow, schedule: number, zone: string): Markup {
  const { unit, settled, reserved, limit, percent, actsAt, resetsAt } = window;
  const say = unit === 'usd' ? sayDollars : figure;
  const tone = percent >= actsAt ? 'bad' : percent >= schedule ? 'wary' : 'good';
  const used =
    unit === 'percent'
      ? 'The provider’s figure, with your own use'
      : `${say(settled)} of ${say(limit)}${unit === 'usd' ? '' : ' tokens'}`;
  return html`<p class="axis"><span>${capital(sayBudget(window).replace(/^its /, ''))}</span><span>${sayPercent(percent)}</span></p>
<div class="track gauge" role="meter" aria-label="${sayBudget(window)}" aria-valuenow="${Math.min(100, Math.floor(percent))}" aria-valuemin="0" aria-valuemax="100">
<i class="${tone}" style="width:${Math.min(100, percent).toFixed(1)}%"></i>${[schedule, actsAt].map((band) => html`<u style="left:${band}%"></u>`)}</div>
<p class="aside">${used}${reserved > 0 && `, and ${say(reserved)} reserved`}${resetsAt !== null && ` · resets ${localStamp(resetsAt, zone)}`}</p>`;
}

export function seatsPage(all: readonly SeatDetails[], config: Config): Page {
  const { schedule, act } = config.orchestrator.bands;
  const seats = all.map((standing) => {
    const { name, model, band, windows, unmeasured, holdsLease } = standing;
    const unfit = whyUnfit(standing);
    return html`<article><h2 class="name">${name} ${badge(band)} ${holdsLease && badge('lease', 'holds the lease')}</h2><p class="aside">${model}</p>
${windows.map((window) => gauge(window, schedule, config.timezone))}
${unfit && html`<p class="flash wary">${sentence(unfit)}</p>`}
${unmeasured && html`<p class="aside">${sentence(UNMEASURED[unmeasured])}</p>`}</article>`;
  });
  return {
    title: 'Seats',
    body: html`<h1>Seats</h1>${
      all.length > 0
        ? html`<p class="aside">A budget shows Steward’s own use. At the first mark, ${schedule}%, a handoff is scheduled. At the second, ${act}% or the seat’s own stopAt, nothing more starts.</p>${seats}`
        : empty('There is no seat, so no model is called.', html`List one under <code>seats</code> in ${CONFIG_FILE}.`)
    }`,
  };
}
