import { getLease } from '../../store/lease.js';
import { cli } from '../support/cli.js';

const MEASURE = 'process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS / 1024))';

/** Runs a command, and watches the lease meanwhile from this process. */
export async function timed({ root, store, wrapper }, ...args) {
  const env = { NODE_OPTIONS: `--import data:text/javascript,${encodeURIComponent(MEASURE)}` };
  let leastLeft = Number.POSITIVE_INFINITY;
  const watch = setInterval(() => {
    const expiresAt = getLease(store)?.expiresAt;
    if (expiresAt) leastLeft = Math.min(leastLeft, (expiresAt - Date.now()) / 1000);
  }, 100);
  const began = performance.now();
  const { exit, stderr } = await cli(root, env, wrapper).run(...args);
  clearInterval(watch);
  return {
    exit,
    stderr,
    leastLeft,
    seconds: (performance.now() - began) / 1000,
    megabytes: Number(/peak (\S+)/.exec(stderr)?.[1]),
  };
}
