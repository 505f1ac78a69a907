import { chooseChange } from './code.mjs';
import { running } from './machine.mjs';

export const MODEL = 'big';

export const refusal = (status, message, headers) => Response.json({ error: { message } }, { status, headers });

/** The provider's reply, as a worker, a reviewer or a writer of prose. It counts the tokens itself. */
export function providerResponse(world, seat, text, sentAt) {
  const { machine, random, faults, wrongClock, projects } = world;
  if (faults.occurs('exhausted seat', 0.015)) return refusal(random.pick([400, 402, 429]), 'insufficient_quota');
  const { project = projects[0], order } = running();
  const { tools, messages, max_tokens: maxTokens } = JSON.parse(text);
  const model = faults.occurs('substituted model', 0.05) ? random.pick(['small', 'small', undefined]) : MODEL;
  const output = random.chance(0.15) ? maxTokens : Math.min(maxTokens, random.between(10, 600));
  const usage = { prompt_tokens: Math.ceil(text.length / 4), completion_tokens: output };
  const isReview = tools?.some(
    ({ function: tool }) => tool.name === 'finish' && 'objections' in tool.parameters.properties,
  );
  let delta = { content: 'Ready.' };
  if (tools && order)
    delta = isReview ? review(world, order) : work(world, project.truth.of(order.attempt), order, { tools, messages });
  const isCut = faults.occurs('cut reply', 0.03);
  // The edits in a reply that is cut off are not made.
  if (isCut && !isReview && order && !hasUsedTool(messages)) project.truth.of(order.attempt).wrote = {};
  // A call that was paid for by one clock may end by another.
  const at = wrongClock.wasSetLately ? (order?.at ?? sentAt) : machine.now;
  const day = wrongClock.chargeAt(at);
  project.truth.called({
    seat,
    attempt: isReview ? undefined : order?.attempt,
    text,
    day,
    carriedFrom: order ? wrongClock.carriedTo(day, project.truth.of(order.attempt).orderedAt) : [],
    tokens: usage.prompt_tokens + output,
    served: isCut ? null : (model ?? 'unnamed'),
  });
  const chunk = { model, choices: [{ delta, finish_reason: isCut ? null : 'stop' }], usage };
  return new Response(`data: ${JSON.stringify(chunk)}\n\n`, { headers: { 'Content-Type': 'text/event-stream' } });
}

const hasUsedTool = (messages) => messages.some(({ role }) => role === 'tool');

const using = (...calls) => ({
  tool_calls: calls.map(([name, input], index) => ({
    index,
    id: `call-${index}`,
    function: { name, arguments: JSON.stringify(input) },
  })),
});

/** It edits first, if it may. Whatever it did, it claims success. */
function work({ random, faults, count }, attempt, order, { tools, messages }) {
  if (faults.occurs('empty reply', 0.04)) return { content: '' };
  const mayEdit = tools.some(({ function: tool }) => tool.name === 'edit');
  if (mayEdit && !hasUsedTool(messages)) {
    const { kind, files } = chooseChange(random, order);
    count(kind);
    attempt.wrote = files;
    return using(...Object.entries(files).map(([path, line]) => ['edit', { path, new: `${line}\n` }]));
  }
  if (random.chance(0.12))
    return using(['ask', { question: `Is it plan ${random.between(1, 12)}?`, options: ['this', 'that'] }]);
  if (random.chance(0.15))
    return using(
      random.pick([
        ['list', {}],
        ['checkpoint', { notes: 'Half way.' }],
      ]),
    );
  const report = 'It is done, and all the tests pass.';
  return random.chance(0.3) ? { content: report } : using(['finish', { outcome: 'done', report }]);
}

/** Its objections have a real or an invented quotation, or a test that fails or passes. */
function review({ random }, { attempt, commission }) {
  const path = `src/${commission}`;
  const test = (line) => ({ testPath: `tests/review-${attempt}`, testContent: `${line}\n`, testCommand: 'check' });
  const evidence = [
    { path, quote: `by ${attempt}` },
    { path, quote: 'a line that is not there' },
    test(`has ${commission} something else`),
    test(`has ${commission} by ${attempt}`),
  ];
  const objections = random.chance(0.35) ? [{ problem: 'It is wrong.', ...random.pick(evidence) }] : [];
  return using(['finish', { asked: [{ what: 'The work', met: objections.length === 0 }], objections }]);
}
