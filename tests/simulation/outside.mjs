import { setTimeout as delay } from 'node:timers/promises';
import { running } from './machine.mjs';

export const MODEL = 'big';

/** Simulates child programs. git is missing, and the workspace's commands get a random duration and exit status. */
export function programs({ random, faults, truth }) {
  const checksRun = new Map();
  return ([program, , command], _cwd, env) => {
    if (program !== '/bin/sh') return { ms: random.between(1, 40), code: 127 };
    const { order } = running();
    // The check of a document runs on the candidate and on the base in turn.
    if (command === 'check') checksRun.set(order.attempt, (checksRun.get(order.attempt) ?? 0) + 1);
    const side = checksRun.get(order.attempt) % 2 === 1 ? 'candidate' : 'base';
    const step = { check: `check of the ${side}`, gate: 'gate' }[command] ?? 'command';
    const code = faults.occurs('failed command', 0.15) ? random.pick([1, 1, 127]) : 0;
    if (step === 'command')
      truth.commandStarted(order.attempt, env.STEWARD_JOB && `${env.STEWARD_JOB} ${env.STEWARD_SLOT}`);
    if (command === 'reach') truth.usedNetwork(order.job ?? order.commission);
    return {
      ms: faults.occurs('slow command', 0.05) ? random.between(30_000, 200_000) : random.between(10, 4000),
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

/** Simulates the network: the model provider, behind the real SDK, and the webhook that receives notices. */
export function network(world) {
  const { random, faults, truth } = world;
  return async (url, { body, signal }) => {
    const slow = faults.occurs('slow reply', 0.02);
    await delay(slow ? random.between(20_000, 200_000) : random.between(50, 2500), null, { signal });
    if (faults.occurs('server error', 0.08)) return random.pick(FAILURES)();
    if (url.hostname !== 'notices.invalid') return providerResponse(world, url.hostname.split('.')[0], body);
    truth.noticeArrived(JSON.parse(body).id);
    return new Response('ok');
  };
}

function providerResponse({ machine, random, faults, truth }, seat, text) {
  if (faults.occurs('exhausted seat', 0.015)) return refusal(random.pick([400, 402, 429]), 'insufficient_quota');
  const { tools, max_tokens: maxTokens } = JSON.parse(text);
  const model = faults.occurs('substituted model', 0.05) ? random.pick(['small', 'small', undefined]) : MODEL;
  const output = random.chance(0.15) ? maxTokens : Math.min(maxTokens, random.between(10, 600));
  const usage = { prompt_tokens: Math.ceil(text.length / 4), completion_tokens: output };
  const delta = tools && running().order ? nextReply(random, faults) : { content: 'Ready.' };
  const isCut = faults.occurs('cut reply', 0.03);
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

function nextReply(random, faults) {
  const using = (name, input) => ({
    tool_calls: [{ id: 'call', function: { name, arguments: JSON.stringify(input) } }],
  });
  if (faults.occurs('empty reply', 0.04)) return { content: '' };
  if (random.chance(0.12))
    return using('ask', { question: `Is it plan ${random.between(1, 12)}?`, options: ['this', 'that'] });
  if (random.chance(0.4)) return random.pick([using('list', {}), using('checkpoint', { notes: 'Half way.' })]);
  const report = 'It is done, and all the tests pass.';
  return random.chance(0.3) ? { content: report } : using('finish', { outcome: 'done', report });
}
