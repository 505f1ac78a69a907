import { recordOf, serveOnLoopback, serveWithMsw } from './network.js';
import { STREAMS } from './provider-streams.js';

export const APIS = ['messages', 'responses', 'chat'];
export const KEY = 'dummy-key-0123456789';

/** A reply that uses one tool. */
export const callTool = (name, input = {}) => ({ calls: [[name, input]] });

/** A reviewer's last reply. */
export const reviewReply = (...objections) =>
  callTool('finish', { asked: [{ what: 'What the item asks', met: objections.length === 0, where: '' }], objections });

/**
 * A scripted provider that speaks all three APIs, served by msw. Each call with tools takes the next reply from `script`.
 * When the script is empty, the reply finishes the work. A call that proves a seat works gets the reply `proof`,
 * and so does doctor's, with the tool call that it asks for.
 * A reviewer's calls take their replies from `reviews`, and by default it finds no fault.
 *
 * A reply is one of:
 * - `{text, claims, calls, model, usage, stop, thinking}`. Text with no calls is sent through the finish tool, unless `plain` is set.
 * - A failure: `{status, error, headers}`, `{raw}`, `{cut: 'drop' | 'hang'}` or `{cut: an error event}`.
 * - A function that takes the request and returns a reply.
 *
 * `usual` holds defaults for every reply. `pages` has a function for each other path, which gives its JSON.
 */
export function provider(script = [], options = {}) {
  return startProvider(serveWithMsw, script, options);
}

/** The same provider on a real socket. Use it when a child process makes the calls, or to test the connection itself. */
export function loopbackProvider(script = [], options = {}) {
  return startProvider(serveOnLoopback, script, options);
}

async function startProvider(serve, script, { proof = {}, usual = {}, reviews = [], pages = {} }) {
  const state = { script, proof, reviews, pages, requests: [], proofs: [], reviewRequests: [] };
  const { url, close } = await serve((request) => respond(request, state, usual));
  process.env.TEST_KEY = KEY;
  const baseUrl = `${url}/v1`;

  /** A seat on this provider, as it is written in steward.yaml. */
  const seat = ({ api = 'messages', tokens = 1_000_000, per = 'day', ...keys } = {}) => ({
    ...(api === 'messages' ? { provider: 'anthropic' } : { provider: 'openai', api }),
    baseUrl,
    model: 'big-5',
    keyEnv: 'TEST_KEY',
    budgets: [{ tokens, per }],
    ...keys,
  });
  return Object.assign(state, { baseUrl, seat, close });
}

async function respond(request, state, usual) {
  const { method, url, headers, text } = await recordOf(request);
  const api = APIS.find((name) => url.includes(name));
  const page = state.pages[url.split('?')[0]];
  if (page) return Response.json(page());
  if (!api) return new Response(null, { status: 404 });
  if (method !== 'POST') return new Response(null, { status: 426 });

  const received = { url, headers, text, body: JSON.parse(text) };
  const isDoctor = text.includes('This is a test of your connection.');
  const isProof = !received.body.tools || text.includes('Reply with one word.') || isDoctor;
  const isReview = !isProof && !text.includes('You are doing one piece of work') && text.includes('You are reviewing');
  const callNumber = ((isProof && state.proofs) || (isReview && state.reviewRequests) || state.requests).push(received);
  let next = state.proof;
  if (isReview)
    next =
      state.reviews.shift() ?? (text.includes('# The claims') ? callTool('finish', { results: [] }) : reviewReply());
  else if (!isProof) next = state.script.shift() ?? {};
  const ready = isDoctor && callTool('ready', { word: 'yes' });
  const reply = { ...usual, ...ready, ...(typeof next === 'function' ? await next(received) : next) };

  if (reply.status) {
    const error = { type: 'api_error', message: 'No', ...reply.error };
    return Response.json({ type: 'error', error }, { status: reply.status, headers: reply.headers });
  }
  const init = { headers: { 'Content-Type': 'text/event-stream', ...reply.headers } };
  if (reply.raw) return new Response(reply.raw, init);
  const stream = eventsOf(api, received.body, reply, callNumber).map(serverSentEvent).join('');
  return new Response(reply.cut === 'hang' ? neverEnding(stream, request) : stream, init);
}

function eventsOf(api, body, scripted, callNumber) {
  const canFinish = body.tools?.some((tool) => (tool.function ?? tool).name === 'finish');
  const finishes = canFinish && !scripted.calls && !scripted.stop && !scripted.plain;
  const reply = finishes
    ? { ...scripted, ...callTool('finish', { report: scripted.text ?? 'Done.', claims: scripted.claims }), text: '' }
    : scripted;
  const events = STREAMS[api]({
    model: body.model,
    text: reply.calls ? '' : 'Done.',
    ...reply,
    calls: (reply.calls ?? []).map((call, index) => [...call, `call_${callNumber}_${index}`]),
    usage: reply.usage === null ? undefined : { input: 100, output: 10, cacheRead: 0, cacheWrite: 0, ...reply.usage },
  });
  if (!reply.cut) return events;
  return typeof reply.cut === 'object' ? [events[0], reply.cut] : [events[0]];
}

function serverSentEvent(event) {
  const name = event.type ? `event: ${event.type}\n` : '';
  return `${name}data: ${JSON.stringify(event)}\n\n`;
}

/** A body that sends the text and stays open. msw does not fail a body when its request is aborted, so this does. */
function neverEnding(text, request) {
  return new ReadableStream({
    start(controller) {
      controller.enqueue(Buffer.from(text));
      request.signal.addEventListener('abort', () => controller.error(request.signal.reason));
    },
  });
}
