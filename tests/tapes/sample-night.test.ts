import { expect, test } from 'vitest';
import { folder, git, read } from '../support/files.js';
import { needs } from '../support/programs.js';
import { runSampleNight, TAPE } from './sample-night.mjs';

needs('bwrap');

test('the sample project’s night is replayed with no model, and is labelled so wherever the model is named', async () => {
  const root = folder();
  const { steward, output, commissions, differences } = await runSampleNight(root, { replay: TAPE });
  const states = commissions.map(({ state }) => state);
  const advice = `${output}\nAfter a change to a prompt or a tool, run: npm run tape`;
  expect(differences, advice).toEqual([]);
  expect(states, advice).toEqual(['passed', 'passed']);

  const [attempt] = commissions[0].attempts;
  expect(attempt).toMatchObject({ replayed: true, proof: 'demonstrated', spend: { tokens: 0 } });
  expect(git(root, 'show', `${attempt.branch}:src/money.js`)).toContain('Math.round(amount * 100)');
  expect(git(root, 'log', '-1', '--format=%(trailers)', attempt.branch)).toContain('Replayed: a tape of relay');
  const label = 'relay (replayed from a tape)';
  expect(await steward('commission', 'show', 'commission-1')).toContain(label);
  expect(await steward('card', 'show', 'card-1')).toContain(label);
  expect(read(root, '.steward/reports/report-1/report.html')).toContain(label);
  expect(await steward('doctor').catch(({ stdout }) => stdout)).toContain('calls no model');
});
