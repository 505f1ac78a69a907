import dns from 'node:dns/promises';
import { BlockList, isIP } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { SECOND } from './time/duration.js';

/** Loopback, the private and link-local ranges, and the shared range that Tailscale uses. */
const RANGES = [
  ...['0.0.0.0/32', '127.0.0.0/8', '10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16', '169.254.0.0/16', '100.64.0.0/10'],
  ...['::/127', 'fc00::/7', 'fe80::/10'],
];
/** A name with no dot, or with an ending that the public DNS never gives out. */
const LOCAL_NAME = /^[^.]+$|\.(localhost|local|lan|home|internal|home\.arpa)$/;
/** Behind some proxies, a question about an outside name is never answered. */
const LOOKUP_TIMEOUT = 2 * SECOND;

const familyOf = (address: string): 'ipv4' | 'ipv6' => (address.includes(':') ? 'ipv6' : 'ipv4');

const ownAddresses = new BlockList();
for (const range of RANGES) {
  const [address = '', bits] = range.split('/');
  ownAddresses.addSubnet(address, Number(bits), familyOf(address));
}

function isOwnAddress(address: string): boolean {
  return ownAddresses.check(address, familyOf(address));
}

/** Whether a URL's host is this machine, or is on the author's own network. */
export async function isOnOwnNetwork(hostname: string): Promise<boolean> {
  const host = hostname.replace(/^\[|\]$|\.$/g, '');
  if (isIP(host)) return isOwnAddress(host);
  if (LOCAL_NAME.test(host)) return true;
  const found = await Promise.race([
    dns.lookup(host, { all: true }).catch(() => []),
    setTimeout(LOOKUP_TIMEOUT, [], { ref: false }),
  ]);
  return found.length > 0 && found.every(({ address }) => isOwnAddress(address));
}
