import { ConfigSchema } from '../../core/config/schema.js';
import { DAY } from '../../core/time/duration.js';
import { gatherHealthFacts } from '../../reports/facts/health.js';
import { healthNews } from '../../reports/sections/health.js';
import { eventsAfter } from '../../store/events.js';
import { lastHealth } from '../../store/health.js';
import { commit, git, repository } from './files.js';
import { open, runNight, runSweep } from './session.js';
import { settings } from './unattended.js';

/** Prints TAP for the tests "adds" and "halves". A test fails if a file has its name. */
export const CHECK = `test -f unbuildable && { echo 'syntax error' >&2; exit 2; }
echo 'TAP version 13'; echo 1..2; n=0; status=0
for name in adds halves; do
  n=$((n + 1))
  if test -f $name; then echo "not ok $n - $name"; status=1; else echo "ok $n - $name"; fi
done
exit $status
`;

export function project(keys = {}) {
  return repository({ 'check.sh': CHECK, ...settings({ checks: { test: 'sh check.sh' }, ...keys }) });
}

export function healthSettings(health = {}) {
  return ConfigSchema.parse({ health }).health;
}

/** A workspace with `health` on. */
export function watched(root = project(), { health, ...others } = {}) {
  const session = open(root, { health: healthSettings(health), ...others });
  const { store, clock } = session;
  return {
    ...session,
    /** Commits, and returns the hash. */
    commit(message, files = {}) {
      commit(root, message, files);
      return git(root, 'rev-parse', 'HEAD');
    },
    remove(message, file) {
      git(root, 'rm', file);
      return this.commit(message);
    },
    check: () => runSweep(session, 'health'),
    latest: () => lastHealth(store).checks[0],
    causes: () => lastHealth(store).checks[0].breakages.map(({ cause }) => cause),
    /** Runs the next day's night, and returns what its report is told. */
    async night(plan) {
      clock.advance(DAY);
      const after = eventsAfter(store, 0).at(-1)?.id ?? 0;
      const { problems } = await runNight(session, plan?.(clock.now()));
      const health = gatherHealthFacts(store, { events: eventsAfter(store, after), isCurrent: true });
      return { problems, health, news: healthNews({ health }) };
    },
  };
}
