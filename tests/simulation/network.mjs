import { running } from './machine.mjs';
import { providerResponse, refusal } from './provider.mjs';

const FAILURES = [
  () => refusal(500, 'Internal error'),
  () => refusal(429, 'Slow down', { 'Retry-After': '3' }),
  () => refusal(400, 'Bad request'),
  () => Promise.reject(new TypeError('fetch failed')),
];

/** Simulates the network behind the real clients: the model provider, the forge, and the webhook that receives notices. */
export function network(world) {
  const { machine, random, faults } = world;
  return async (url, { method, body, signal }) => {
    const sentAt = machine.now;
    const isSlow = faults.occurs('slow reply', 0.02);
    await wait(machine, isSlow ? random.between(20_000, 200_000) : random.between(50, 2500), signal);
    const [host] = url.hostname.split('.');
    if (faults.occurs('server error', host === 'forge' ? 0.03 : 0.08)) return random.pick(FAILURES)();
    const { project } = running();
    if (host === 'forge') {
      const response = project.forge.respond(method, url, body);
      return method !== 'GET' && faults.occurs('lost reply of the forge', 0.15) ? FAILURES.at(-1)() : response;
    }
    if (host !== 'notices') return providerResponse(world, host, body, sentAt);
    if (project) project.truth.noticeArrived(JSON.parse(body).id);
    else world.count('shared notice');
    return new Response('ok');
  };
}

function wait(machine, ms, signal) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => reject(signal.reason);
    signal?.addEventListener('abort', abort, { once: true });
    machine.after(ms, () => {
      signal?.removeEventListener('abort', abort);
      resolve();
    });
  });
}
