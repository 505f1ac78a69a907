import { html } from 'hono/html';
import type { CommissionAttempt } from '../../../core/records/attempt.js';
import { clip } from '../../../core/text/text.js';
import { count } from '../../../core/text/words.js';
import { localStamp, localTime } from '../../../core/time/calendar.js';
import { sayDuration } from '../../../core/time/duration.js';
import type { Timeline } from '../../usecases/timeline.js';
import { badge, colorClassOf, workLink } from './components.js';
import type { Markup } from './layout.js';

const MAX_BARS = 200;

export function stateOf({ state, verdict }: CommissionAttempt): string {
  return verdict?.result ?? (state === 'started' || state === 'finished' ? 'running' : state);
}

/** There must be at least one attempt. */
export function timelineView({ now, attempts: all, generations }: Timeline, zone: string): Markup {
  const attempts = all.slice(-MAX_BARS);
  const from = Math.min(...attempts.map(({ startedAt, order }) => startedAt ?? order.at));
  const to = Math.max(...attempts.map(({ finishedAt }) => finishedAt ?? now));
  const percent = (at: number): number => (100 * (Math.min(Math.max(at, from), to) - from)) / Math.max(to - from, 1);
  const track = (state: string, start: number, end: number | null): Markup =>
    html`<div class="track"><i class="${colorClassOf(state)}" style="left:${Math.min(99, percent(start)).toFixed(1)}%;width:${(percent(end ?? now) - percent(start)).toFixed(1)}%"></i></div>`;

  const bars = attempts.map((attempt) => {
    const { id, order, number, startedAt, finishedAt } = attempt;
    const label = `${clip(order.title, 80)}${number > 1 ? `, attempt ${number}` : ''}`;
    return html`<li id="ran-${id}"><span>${workLink(order.commission, label)}</span>${badge(stateOf(attempt))}${track(stateOf(attempt), startedAt ?? order.at, finishedAt)}</li>`;
  });
  const seats = generations.flatMap(({ generation, seat, startedAt, endedAt }) =>
    seat === null
      ? []
      : html`<li><span>${seat}, generation ${generation}</span>${track('lease', startedAt, endedAt)}</li>`,
  );
  return html`<p class="axis"><span>${localStamp(from, zone)}</span><span>${sayDuration(to - from)}</span><span>${localTime(to, zone)}</span></p>
${all.length > MAX_BARS && html`<p class="aside">This leaves out ${count(all.length - MAX_BARS, 'earlier attempt')}.</p>`}
<ul class="timeline work">${bars}</ul>
${seats.length > 0 && html`<details id="seats-in-charge"><summary>Which seat was in charge</summary><ul class="timeline">${seats}</ul></details>`}`;
}
