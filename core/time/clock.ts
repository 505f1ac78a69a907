/** Three kinds of time, all in milliseconds. Nothing else in Steward reads the system's clock. */
export interface Clock {
  /** The calendar, which dates every record. `--now` moves it. */
  now(): number;
  /** Real time, which `--now` never moves. Processes compare it, so the lease runs on it. */
  real(): number;
  /** How long this process has been awake. Deadlines run on it, so that sleep does not count against them. */
  uptime(): number;
}

/** The system's clock. Given `startAt`, the calendar starts at that instant and runs on from there. */
export function systemClock(startAt?: number): Clock {
  const offset = startAt === undefined ? 0 : startAt - Date.now();
  return { now: () => Date.now() + offset, real: () => Date.now(), uptime: () => performance.now() };
}
