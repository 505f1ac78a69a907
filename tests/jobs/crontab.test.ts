import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readCrontab } from '../../jobs/schedule/crontab.js';

const jobsIn = (text, withUsers = false) => Object.fromEntries(readCrontab(text, 'crontab', withUsers).jobs);

test('each line becomes a paused job that is named after its command, and keeps variable names but not their values', () => {
  const text =
    '# Mine\nMAILTO=me\nTOKEN="secret"\nCRON_TZ=Asia/Tokyo\n30 2 * * * cd /srv && ./backup.sh --all\n@daily python3 backup.py\n';
  const common = { timezone: 'Asia/Tokyo', env: ['TOKEN'], paused: true };
  expect(jobsIn(text)).toEqual({
    backup: { schedule: '30 2 * * *', run: 'cd /srv && ./backup.sh --all', ...common },
    'backup-2': { schedule: '@daily', run: 'python3 backup.py', ...common },
  });
});

test('tabs, Windows line endings, capitals and a user column do not change the result', () => {
  expect(jobsIn('\r\n  0\t9  * *\tMON-FRI\troot\treport \r\n', true)).toEqual(jobsIn('0 9 * * mon-fri report'));
});

test('a percent sign has the same meaning as in cron', () => {
  const [{ run }] = Object.values(jobsIn('@daily echo 5\\%; cat%one%two'));
  expect(execFileSync('sh', ['-c', run], { encoding: 'utf8' })).toBe('5%\none\ntwo\n');
});

test('@reboot is left out, and counted', () => {
  expect(readCrontab('@reboot start', 'crontab', false).skipped).toMatchObject([{ line: 1 }]);
});

test('any text gives either jobs or an error with a line number', () => {
  const piece = fc.constantFrom('* ', '0 ', '99 ', '*/0 ', '@daily ', 'A=', 'CRON_TZ=', 'run', '%', '#', '\n', '"');
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 14 }), (pieces) => {
      try {
        for (const job of Object.values(jobsIn(pieces.join('')))) expect(job.paused).toBe(true);
      } catch (error) {
        expect(error.message).toMatch(/^crontab:\d+: /);
      }
    }),
  );
});
