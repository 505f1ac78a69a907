/** Services and addresses that a check cannot reach. */

import { grantsNetwork } from '../../../../core/records/effect.js';
import { MAC_NO_CONNECTING, macRefusal, NO_NETWORK } from '../../../../core/sandbox/refusal.js';
import { listOf } from '../../../../core/text/words.js';
import type { Cause } from './cause.js';
import type { Evidence } from './evidence.js';
import { DOCKER_SOCKET } from './outside.js';

const NO_DOCKER = /(connect to|find) (the|a( valid| working)?) (docker|container runtime)|docker daemon running/i;
const LOCAL_PORT = /(?:127\.0\.0\.1|localhost|::1)[\]"')]*(?::|,? port[ =])(\d{4,5})\b/g;
const NO_HOST =
  /\b(ENETUNREACH|EAI_AGAIN|ENOTFOUND)\b|network is unreachable|(could not|couldn't|unable to) resolve (host|address)|name resolution|dial tcp: lookup/i;

const MAC_CAUSES = {
  listen: {
    what: 'it listens on a port, which the macOS sandbox refuses',
    risk: 'a model’s work could then reach every port of this machine, and be reached from your network',
  },
  trustd: {
    what: 'it has macOS check a certificate, which the sandbox refuses',
    risk: 'a model’s work could then send data out through that service',
  },
};

export function networkCauses({ order, lines, platform, settings, isSetupFailure }: Evidence): Cause[] {
  if (!platform) return [];
  if (lines.some((line) => NO_DOCKER.test(line) || (DOCKER_SOCKET.test(line) && /connect|dial|ENOENT/i.test(line))))
    return [
      {
        what: 'it needs Docker, which can start any program outside the sandbox',
        isShown: true,
        fixes: [{ sandbox: 'off' }],
        risk: 'all work would then run unconfined',
        advice:
          'It is safer to start the containers yourself and list their ports under checkout.ports, or to leave those tests out of the check',
      },
    ];
  if (grantsNetwork(order.terms.effects)) return [];

  const permission = platform === 'darwin' ? macRefusal(lines.join('\n')) : null;
  if (permission) return [{ ...MAC_CAUSES[permission], isShown: true, fixes: [{ allowOnMac: [permission] }] }];

  const refused = lines.filter((line) => NO_NETWORK.test(line) || MAC_NO_CONNECTING.test(line));
  const named = refused.flatMap((line) => [...line.matchAll(LOCAL_PORT)].map(([, port]) => Number(port)));
  const ports = [...new Set(named)].filter((port) => port >= 1024 && port <= 65535);
  if (ports.length > 0)
    return [
      {
        what: `nothing answers it at ${listOf(ports.map((port) => `localhost:${port}`))}, because the sandbox hides the services of this machine`,
        isShown: true,
        fixes: [{ ports }],
        risk: 'a model’s work could then read and change what that service holds',
      },
    ];
  // The set-up has the network, so a host that it cannot reach is not the sandbox's doing.
  if (isSetupFailure || !lines.some((line) => NO_HOST.test(line))) return [];
  // The set-up has caches of its own, which the check does not see.
  const setup = `(unset XDG_CACHE_HOME npm_config_cache; ${settings.run}${/[\n#]/.test(settings.run) ? '\n' : ''}) || true`;
  return [
    {
      what: 'it downloads something, and only the set-up has the network',
      isShown: true,
      fixes: [{ setup }],
      risk: 'the set-up would run your tests once with the network, so that they can keep what they download',
      advice:
        'A command that only downloads is quicker. If the tests need the network at every run, leave them out of the check, or commission the work with --effect network',
    },
  ];
}
