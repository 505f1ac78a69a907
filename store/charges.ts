import { ProcessIdentity } from '../core/process/identity.js';
import { type Receipt, receiptsOf } from '../core/records/receipt.js';
import type { Price } from '../core/records/spend.js';
import { BASES, type Basis, type Spend, spendOf } from '../core/records/spend.js';
import { HOUR } from '../core/time/duration.js';
import { record } from './events.js';
import { putFigures } from './figures.js';
import { readJson } from './json.js';
import { query } from './query.js';
import type { Store } from './store.js';

/**
 * The ledger of model spend. A row is a reservation until it is settled. A reservation counts against every window
 * for as long as it is open, and settled spend against the windows that it was settled in, so none slips between two.
 */

export const SPELL: number = 5 * HOUR;

interface Reservation extends Spend {
  /** An attempt's id, or a name for one of the orchestrator's own calls. */
  purpose: string;
  seat: string;
  model: string;
}

type Sums = Record<keyof Spend, number>;
type Selection = { seat: string; model: string | null };

const SUMS =
  'SELECT total(tokens) AS tokens, total(usd) AS usd FROM charges WHERE seat = @seat AND model = coalesce(@model, model)';

const settledSum = query<[Selection & { since: number }], Sums>(`${SUMS} AND basis IS NOT NULL AND at >= @since`);
const reservedSum = query<[Selection], Sums>(`${SUMS} AND basis IS NULL`);
const lastSpell = query<[string], { spell: number | null }>('SELECT max(spell) AS spell FROM charges WHERE seat = ?');
const lastBasis = query<[string], { basis: Basis }>(
  "SELECT basis FROM charges WHERE seat = ? AND basis IN ('measured', 'unreported') AND tokens > 0 ORDER BY at DESC, n DESC LIMIT 1",
);
const open = query<[string], Reservation>(
  'SELECT purpose, seat, model, tokens, usd FROM charges WHERE purpose = ? AND basis IS NULL',
);
const ownCalls = query<[], { purpose: string; at: number; caller: string }>(
  'SELECT purpose, at, caller FROM charges WHERE basis IS NULL AND caller IS NOT NULL',
);
const insert = query<[Reservation & { at: number; spell: number; caller: string | null }]>(`
  INSERT INTO charges (purpose, seat, model, tokens, usd, at, spell, caller)
  VALUES (@purpose, @seat, @model, @tokens, @usd, @at, @spell, @caller)`);
const update = query<[Spend & { purpose: string; basis: Basis; at: number; spell: number | null }]>(
  'UPDATE charges SET tokens = @tokens, usd = @usd, basis = @basis, at = @at, spell = @spell WHERE purpose = @purpose',
);

export function settledSince(store: Store, seat: string, model: string | null, since: number): Sums {
  return settledSum.one(store, { seat, model, since });
}

export function reservedOn(store: Store, seat: string, model: string | null): Sums {
  return reservedSum.one(store, { seat, model });
}

/** When the seat's present five hours began. Null if no call has started them. */
export function spellOf(store: Store, seat: string): number | null {
  const { spell } = lastSpell.one(store, seat);
  return spell !== null && store.clock.now() < spell + SPELL ? spell : null;
}

export function isUnreported(store: Store, seat: string): boolean {
  return lastBasis.get(store, seat)?.basis === 'unreported';
}

export function ownCallsInFlight(store: Store): { purpose: string; at: number; caller: ProcessIdentity }[] {
  return ownCalls
    .all(store)
    .map((row) => ({ ...row, caller: readJson(ProcessIdentity, row.caller, `the caller of ${row.purpose}`) }));
}

/** Call it in the transaction that found the room for it. */
export function reserve(store: Store, reservation: Reservation, caller: ProcessIdentity | null = null): void {
  const { seat, purpose, tokens, usd } = reservation;
  const at = store.clock.now();
  store.write(() => {
    insert.run(store, {
      ...reservation,
      at,
      spell: spellOf(store, seat) ?? at,
      caller: caller && JSON.stringify(caller),
    });
    record(store, { type: 'spend.reserved', seat, purpose, tokens, usd });
  });
}

/** Charges what the receipts show, and keeps the provider's figures in them. With none to go by, the whole reservation stands. Only the first settlement counts. */
export function settle(store: Store, purpose: string, receipts: readonly Receipt[] | null, price: Price | null): void {
  store.write(() => {
    const reserved = open.get(store, purpose);
    if (!reserved) return;
    const calls = receipts && receiptsOf(receipts, 'call');
    const { tokens, usd } = calls
      ? spendOf(
          calls.map(({ usage }) => usage),
          price,
        )
      : reserved;
    const basis = calls
      ? (BASES.findLast((known) => calls.some((call) => call.basis === known)) ?? 'measured')
      : 'lost';
    const [at, { seat }] = [store.clock.now(), reserved];
    const spend = { tokens: Math.ceil(tokens), usd };
    update.run(store, { ...spend, purpose, basis, at, spell: tokens > 0 ? (spellOf(store, seat) ?? at) : null });
    record(store, { type: 'spend.settled', seat, purpose, basis, ...spend });
    for (const { figures } of receiptsOf(receipts ?? [], 'agent')) putFigures(store, seat, figures);
  });
}
