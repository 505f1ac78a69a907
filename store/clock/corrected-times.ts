/** The tables whose rows are never updated, each with the SQL for a row's key in `corrected_times`. */
export const APPEND_ONLY_KEYS = {
  events: 'events.id',
  rulings: 'rulings.n',
  checkbacks: "checkbacks.change || ' ' || checkbacks.days || ' ' || checkbacks.era",
} as const;

/** SQL for a row's `at`, as corrected after a jump of the clock. */
export function correctedAt(table: keyof typeof APPEND_ONLY_KEYS): string {
  return `coalesce((SELECT corrected FROM corrected_times WHERE source = '${table}.at' AND row_key = +(${APPEND_ONLY_KEYS[table]})
    ORDER BY jump DESC LIMIT 1), ${table}.at)`;
}

/** SQL for the number of clock jumps so far. A time can come round again after a jump, so some keys include this. */
export const ERA = '(SELECT coalesce(max(n), 0) FROM clock_jumps)';
