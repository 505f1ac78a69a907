/** Three kinds of time, all in milliseconds. Nothing else in Steward reads the system's clock. */
export interface Clock {
  /** Calendar time, used to date every record. `--now` changes it. */
  now(): number;
  /** Real time, which `--now` never changes. The lease uses it, because it is compared between processes. */
  real(): number;
  /** How long this process has been awake. Deadlines use it, so time that the machine spends asleep does not count. */
  uptime(): number;
}

/** The system's clock. Given `startAt`, the calendar starts at that instant and runs on from there. */
export function systemClock(startAt?: number): Clock {
  const offset = startAt === undefined ? 0 : startAt - Date.now();
  return { now: () => Date.now() + offset, real: () => Date.now(), uptime: () => performance.now() };
}
