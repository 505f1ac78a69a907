import { randomUUID } from 'node:crypto';
import { networkInterfaces } from 'node:os';
import type { Config } from '../../core/config/schema.js';
import { messageOf } from '../../core/errors.js';
import { CONFIG_FILE, makeStateFolder } from '../../core/workspace.js';
import { channelsOf, send } from '../../reports/delivery/channels.js';
import type { Session } from '../session.js';
import { feedPath, isLoopback, LOOPBACK, tokenIn, urlOf } from '../web-address.js';

export interface PhoneSetup {
  url: string;
  token: string;
  /** The address with its token. */
  address: string;
  feedUrl: string;
  /** Whether a phone could open the address as things are. */
  isReachable: boolean;
  /** What the author has yet to do, or should know. */
  steps: string[];
  notices: { channel: string; sent: boolean; cause: string | null }[];
}

/** Works out the address that a phone can use, and sends a test notice to each channel. */
export async function setUpPhone({ workspace, config }: Session, signal: AbortSignal): Promise<PhoneSetup> {
  const { host, port, publicUrl } = config.web;
  makeStateFolder(workspace);
  const token = tokenIn(workspace.token);

  const listensLocally = isLoopback(host);
  const own = ownAddress();
  const reached = listensLocally || host === '0.0.0.0' || host === '::' ? (own?.address ?? null) : host;
  const url = publicUrl?.replace(/\/$/, '') ?? urlOf(reached ?? LOOPBACK, port);
  const named = publicUrl ? new URL(publicUrl).hostname : (reached ?? LOOPBACK);
  const leadsNowhere = isLoopback(named) || named === '0.0.0.0' || named === '[::]';
  const steps = [
    publicUrl !== undefined &&
      leadsNowhere &&
      'On a phone, web.publicUrl would mean the phone itself. Set it to an address of this machine that others can reach.',
    !publicUrl &&
      reached === null &&
      'This machine is on no network that a phone could share. Put a tunnel in front of it, and set web.publicUrl.',
    !publicUrl &&
      reached !== null &&
      listensLocally &&
      `Steward listens only to this machine. Add "web: { host: ${reached}, publicUrl: '${url}' }" to ${CONFIG_FILE}, and start it again.`,
    url.startsWith('http:') &&
      !leadsNowhere &&
      !(own?.isPrivateNetwork && url.includes(own.address)) &&
      'That address is not encrypted, so use it only on a network that you trust.',
    'Keep "steward up" or "steward serve" running. For a machine that sleeps, set reports.exportTo to a synced folder.',
  ].filter((step) => step !== false);

  return {
    url,
    token,
    address: `${url}/?token=${token}`,
    feedUrl: url + feedPath(tokenIn(workspace.feedToken)),
    isReachable: !leadsNowhere && (Boolean(publicUrl) || !listensLocally),
    steps,
    notices: await sendTestNotices(config, workspace.root, signal),
  };
}

async function sendTestNotices(config: Config, root: string, signal: AbortSignal): Promise<PhoneSetup['notices']> {
  const notices: PhoneSetup['notices'] = [];
  for (const [channel, settings] of channelsOf(config.notify)) {
    const letter = {
      id: randomUUID(),
      title: 'Steward can reach your phone',
      body: 'The morning’s report will come this way.',
      report: null,
      link: config.web.publicUrl ?? null,
    };
    const cause = await send(settings, letter, signal, root).then(() => null, messageOf);
    notices.push({ channel, sent: cause === null, cause });
  }
  return notices;
}

/** Tailscale's addresses come first, since its traffic is encrypted and it works away from home. */
function ownAddress(): { address: string; isPrivateNetwork: boolean } | null {
  const addresses = Object.values(networkInterfaces()).flatMap((some = []) =>
    some.flatMap(({ family, internal, address }) => (family === 'IPv4' && !internal ? address : [])),
  );
  const tunnelled = addresses.find((address) => /^100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7])\./.test(address));
  const address = tunnelled ?? addresses.find((other) => /^(10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.)/.test(other));
  return address ? { address, isPrivateNetwork: tunnelled !== undefined } : null;
}
