import { z } from 'zod';
import { Figure } from '../core/records/seat.js';
import { MINUTE } from '../core/time/duration.js';
import { record } from './events.js';
import { readJson } from './json.js';
import { query } from './query.js';
import type { Store } from './store.js';

export const Figures = z.array(Figure);

const bySeat = query<[string], { figures: string; stale: number }>('SELECT figures, stale FROM figures WHERE seat = ?');
const replace = query<[string, string, number]>('REPLACE INTO figures VALUES (?, ?, ?)');

/** The provider's figures for windows that have not reset. A stale figure is still a lower bound on usage. */
export function providerFiguresOf(store: Store, seat: string): { figures: Figure[]; stale: boolean } {
  const row = bySeat.get(store, seat);
  const all = row ? readJson(Figures, row.figures, `the provider’s figures for the seat ${seat}`) : [];
  return { figures: all.filter(({ resetsAt }) => resetsAt > store.clock.now()), stale: row?.stale === 1 };
}

/**
 * Within one window a figure only rises, so a figure that arrives late cannot lower it. The reported reset time may
 * vary by a second.
 */
export function putFigures(store: Store, seat: string, fresh: readonly Figure[]): void {
  const byWindow = new Map(providerFiguresOf(store, seat).figures.map((figure) => [windowKey(figure), figure]));
  for (const figure of fresh) {
    const key = windowKey(figure);
    const before = byWindow.get(key) ?? figure;
    const resetsLaterBy = figure.resetsAt - before.resetsAt;
    const isNewWindow = resetsLaterBy > MINUTE;
    const isSameWindow = Math.abs(resetsLaterBy) <= MINUTE;
    if (isNewWindow) byWindow.set(key, figure);
    if (isSameWindow)
      byWindow.set(key, {
        ...before,
        percent: Math.max(before.percent, figure.percent),
        overage: before.overage || figure.overage,
      });
  }
  store.write(() => {
    replace.run(store, seat, JSON.stringify([...byWindow.values()]), Number(fresh.length === 0));
    if (fresh.length > 0)
      record(store, {
        type: 'seat.measured',
        seat,
        percent: Math.max(...fresh.map(({ percent }) => percent)),
        overage: fresh.some(({ overage }) => overage),
      });
  });
}

function windowKey({ spanMs, family }: Figure): string {
  return `${spanMs} ${family}`;
}
