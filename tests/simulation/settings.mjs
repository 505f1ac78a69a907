import { MODEL } from './provider.mjs';

export function seatsFor(budgets) {
  const seat = (name) => ({
    provider: 'openai',
    baseUrl: `http://${name}.invalid/v1`,
    model: MODEL,
    budgets: [{ tokens: budgets[name], per: 'day' }],
  });
  return Object.fromEntries(Object.keys(budgets).map((name) => [name, seat(name)]));
}

/** A steward.yaml, but for its seats. */
export function settingsFor(random, hasRepository) {
  const job = (schedule, run, more) => ({
    schedule,
    run,
    gates: ['gate'],
    catchUp: random.pick(['once', 'skip', 'all']),
    overlap: random.pick(['skip', 'queue']),
    ...more,
  });
  return {
    timezone: 'UTC',
    sandbox: 'off',
    voice: 'off',
    drills: 'off',
    redis: 'unix:///simulated',
    night: { from: '01:00', to: '01:03', catchUp: random.pick(['report', 'work']) },
    concurrency: random.between(1, 3),
    checks: { check: 'check' },
    ...(random.chance(0.4) && { checkout: { setup: './set-up' } }),
    ...(hasRepository && { forge: { type: 'gitea', url: 'http://forge.invalid', tokenEnv: 'FORGE_TOKEN' } }),
    jobs: {
      export: job('0-2 1 * * *', 'work'),
      upload: job('0,2 1 * * *', 'reach', { effects: ['network'] }),
      digest: { schedule: '1 1 * * *', brief: 'Write a digest.', cap: 30_000, checks: ['check'] },
    },
    notify: [{ type: 'webhook', url: 'http://notices.invalid' }],
  };
}
