import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadConfig, parseConfig } from '../../core/config/load.js';
import { StewardError } from '../../core/errors.js';
import { folder } from '../support/files.js';

test('an empty file, a file of comments and no file all give the defaults', () => {
  const defaults = loadConfig(folder());
  expect(defaults).toMatchObject({
    concurrency: 2,
    redis: 'auto',
    detectors: { silenceAfter: 259_200_000, maxCards: 7 },
  });
  expect(parseConfig('')).toEqual(defaults);
  expect(parseConfig('# nothing yet\nchecks:\ncheckout: { setup: null }\n')).toEqual(defaults);
});

test('a file saved on Windows, with different letter case in its values, is read the same as a clean file', () => {
  const saved = folder({ 'steward.yaml': '\uFEFFredis: OFF\r\n\r\ndetectors:\r\n  silenceAfter: 3 Days\r\n' });
  expect(loadConfig(saved)).toEqual(parseConfig('redis: off\ndetectors: { silenceAfter: 72h }'));
});

test.each([
  [
    'concurrency: 2\nconcurency: 3',
    'steward.yaml:2: unknown key "concurency". The nearest known key is "concurrency".',
  ],
  ['detectors:\n  maxcard: 3', 'steward.yaml:2: unknown key "detectors.maxcard". The nearest known key is "maxCards".'],
  ['sources:\n  - path: a.md\n  - format: beads', 'steward.yaml:3: sources[1] needs either path or command.'],
  ['\ntimezone: Mars/Olympus', 'steward.yaml:2: timezone must be a time zone name'],
  ['concurrency: -1', 'steward.yaml:1: concurrency must be at least 0.'],
  ['detectors:\n  silenceAfter: 72', 'steward.yaml:2: detectors.silenceAfter must be a duration'],
  ['checks:\n  test: true', 'steward.yaml:2: checks.test.run must be text (put quotes around it).'],
  ['checks:\n  a: x\n  a: y', 'steward.yaml:3: Map keys must be unique'],
  ['checks:\n\ttest: make', 'steward.yaml:2: Tabs are not allowed'],
  ['checkout:\n  protect:\n    - *.lock', 'steward.yaml:3: put quotes around the value of checkout.protect'],
  ['sources:\n  - path: tasks.xlsx', 'steward.yaml:2: sources[0] is not named like a format that Steward reads'],
  [
    'jobs:\n  export:\n    schedule: "61 * * * *"\n    run: x',
    'steward.yaml:3: jobs.export.schedule is not a cron schedule',
  ],
  ['jobs:\n  export:\n    schedule: nightly\n    run: x', 'steward.yaml:3: jobs.export.schedule must have five fields'],
  ['jobs:\n  export:\n    schedule: */5 * * * *\n    run: x', 'put quotes around the value of jobs.export.schedule'],
  ['jobs:\n  export: { schedule: "@daily" }', 'steward.yaml:2: jobs.export.run is missing'],
  ['jobs:\n  a: { schedule: "@daily", run: x, writes: [.steward/x] }', 'names .steward, which no job may write'],
  ['jobs:\n  a: { schedule: "@daily", run: x, writes: [../x] }', 'add "effects: [outside.write]"'],
  ['notify:\n  - type: ntfy', 'steward.yaml:2: notify[0] needs either url or urlEnv'],
  ['redis: banana', 'steward.yaml:1: redis must be auto, off, a redis://'],
  ['redis: redis://localhost:6379', 'steward.yaml:1: redis needs a password'],
  [`checks: ${'['.repeat(100)}${']'.repeat(100)}`, 'steward.yaml:1: nested more than the limit of 64 deep.'],
])('refuses %j with its line and cause', (text, message) => {
  expect(() => parseConfig(text)).toThrow(message);
});

test('no-break spaces and old Mac line ends read as ordinary ones', () => {
  expect(parseConfig('checks:\r\u00a0\u00a0a:\u00a0x\r').checks).toEqual({ a: { run: 'x' } });
});

test('an error never quotes a Redis URL, which may hold a password', () => {
  expect(() => parseConfig('redis: http://:hunter2@host')).toThrow(/^(?!.*hunter2).*redis must be/);
});

test('refuses a file over 1 MB, and names the limit', () => {
  expect(() => loadConfig(folder({ 'steward.yaml': '#'.repeat(1_100_000) }))).toThrow('over the limit of 1 MB');
});

test('any text gives either a configuration or an error with a line number', () => {
  const piece = fc.constantFrom(
    ...'checks|sources|path|redis|web|port|: |- |\n|  |[|]|{|}|&a |*a|"|1|!!x |---|? |,'.split('|'),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 14 }), (pieces) => {
      try {
        expect(parseConfig(pieces.join('')).concurrency).toBe(2);
      } catch (error) {
        expect(error).toBeInstanceOf(StewardError);
        expect(error.message).toMatch(/^steward\.yaml:\d+: /);
      }
    }),
  );
});
