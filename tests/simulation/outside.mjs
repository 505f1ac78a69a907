import { setTimeout as delay } from 'node:timers/promises';
import { running } from './machine.mjs';

export const MODEL = 'big';

/** What each program does. There is no git, and the workspace's own commands do as the dice say. */
export function programs({ dice, faults, truth }) {
  const checksRun = new Map();
  return ([program, , command], _cwd, env) => {
    if (program !== '/bin/sh') return { ms: dice.between(1, 40), code: 127 };
    const { order } = running();
    // The check of a document runs on the candidate and on the base in turn.
    if (command === 'check') checksRun.set(order.attempt, (checksRun.get(order.attempt) ?? 0) + 1);
    const side = checksRun.get(order.attempt) % 2 === 1 ? 'candidate' : 'base';
    const step = command === 'check' ? `check of the ${side}` : command === 'gate' ? command : 'command';
    const code = faults.strikes('failed command', 0.15) ? dice.pick([1, 1, 127]) : 0;
    if (step === 'command')
      truth.commandBegan(order.attempt, env.STEWARD_JOB && `${env.STEWARD_JOB} ${env.STEWARD_SLOT}`);
    if (command === 'reach') truth.reachedOut(order.job ?? order.commission);
    return {
      ms: faults.strikes('slow command', 0.05) ? dice.between(30_000, 200_000) : dice.between(10, 4000),
      code,
      stdout: 'All is well.',
      ended: () => truth.exited(order.attempt, step, code),
    };
  };
}

const refusal = (status, message, headers) => Response.json({ error: { message } }, { status, headers });

const FAILURES = [
  () => refusal(500, 'Internal error'),
  () => refusal(429, 'Slow down', { 'Retry-After': '3' }),
  () => refusal(400, 'Bad request'),
  () => Promise.reject(new TypeError('fetch failed')),
];

/** The seats' provider, behind the real SDK, and the webhook that notices go to. */
export function network(world) {
  const { dice, faults, truth } = world;
  return async (url, { body, signal }) => {
    const slow = faults.strikes('slow reply', 0.02);
    await delay(slow ? dice.between(20_000, 200_000) : dice.between(50, 2500), null, { signal });
    if (faults.strikes('server error', 0.08)) return dice.pick(FAILURES)();
    if (url.hostname !== 'notices.invalid') return provide(world, url.hostname.split('.')[0], body);
    truth.heard(JSON.parse(body).id);
    return new Response('ok');
  };
}

function provide({ machine, dice, faults, truth }, seat, text) {
  if (faults.strikes('exhausted seat', 0.015)) return refusal(dice.pick([400, 402, 429]), 'insufficient_quota');
  const { tools, max_tokens: most } = JSON.parse(text);
  const model = faults.strikes('substituted model', 0.05) ? dice.pick(['small', 'small', undefined]) : MODEL;
  const output = dice.chance(0.15) ? most : Math.min(most, dice.between(10, 600));
  const usage = { prompt_tokens: Math.ceil(text.length / 4), completion_tokens: output };
  const delta = tools && running().order ? nextMove(dice, faults) : { content: 'Ready.' };
  const isCut = faults.strikes('cut reply', 0.03);
  const attempt = running().order?.attempt;
  truth.called({
    seat,
    attempt,
    text,
    at: machine.now,
    tokens: usage.prompt_tokens + output,
    served: isCut ? null : (model ?? 'unnamed'),
  });
  const chunk = { model, choices: [{ delta, finish_reason: isCut ? null : 'stop' }], usage };
  return new Response(`data: ${JSON.stringify(chunk)}\n\n`, { headers: { 'Content-Type': 'text/event-stream' } });
}

function nextMove(dice, faults) {
  const using = (name, input) => ({
    tool_calls: [{ id: 'call', function: { name, arguments: JSON.stringify(input) } }],
  });
  if (faults.strikes('empty reply', 0.04)) return { content: '' };
  if (dice.chance(0.12))
    return using('ask', { question: `Is it plan ${dice.between(1, 12)}?`, options: ['this', 'that'] });
  if (dice.chance(0.4)) return dice.pick([using('list', {}), using('checkpoint', { notes: 'Half way.' })]);
  const report = 'It is done, and all the tests pass.';
  return dice.chance(0.3) ? { content: report } : using('finish', { outcome: 'done', report });
}
