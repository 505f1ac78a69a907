/** Reads each input that it is sent, and answers with what that cost. */
import { runInThisContext } from 'node:vm';
import { faultIn } from './readers.mjs';

const [folder, timeout] = process.argv.slice(2);
const call = '(() => globalThis.readInput())()';

process.on('message', ({ reader, text }) => {
  const before = process.cpuUsage();
  globalThis.readInput = () => faultIn(reader, text, folder);
  let fault;
  try {
    // Unlike a timer, this interrupts a loop or a regular expression.
    const error = runInThisContext(call, { timeout: Number(timeout) });
    const place = /dist\/[\w/.-]+:\d+/.exec(error?.stack)?.[0] ?? '';
    fault = error && `${error.name}: ${error.message.replace(/\s+/g, ' ').slice(0, 200)} ${place}`;
  } catch {
    fault = 'it hangs';
  }
  const { user, system } = process.cpuUsage(before);
  process.send({ fault, ms: (user + system) / 1000 });
});
