import { randomUUID } from 'node:crypto';
import { networkInterfaces } from 'node:os';
import { renderUnicodeCompact } from 'uqr';
import { EXIT, messageOf } from '../../../core/errors.js';
import { CONFIG_FILE, makeStateFolder } from '../../../core/workspace.js';
import { channelsOf, send } from '../../../reports/delivery/channels.js';
import { feedPath } from '../../web/media.js';
import { isLoopback, LOOPBACK, urlOf } from '../../web/server.js';
import { tokenIn } from '../../web/token.js';
import type { Invocation } from '../invocation.js';
import { fields, folded, paragraphs } from '../layout.js';
import type { Output } from '../output.js';

/** Tailscale's addresses come first, since its traffic is encrypted and it works away from home. */
function ownAddress(): { address: string; isPrivateNetwork: boolean } | null {
  const addresses = Object.values(networkInterfaces()).flatMap((some = []) =>
    some.flatMap(({ family, internal, address }) => (family === 'IPv4' && !internal ? address : [])),
  );
  const tunnelled = addresses.find((address) => /^100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7])\./.test(address));
  const address = tunnelled ?? addresses.find((other) => /^(10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.)/.test(other));
  return address ? { address, isPrivateNetwork: tunnelled !== undefined } : null;
}

export async function phone(invocation: Invocation): Promise<Output> {
  const { workspace, config } = invocation.here;
  const { host, port, publicUrl } = config.web;
  makeStateFolder(workspace);
  const [token, feedToken] = [tokenIn(workspace.token), tokenIn(workspace.feedToken)];

  const listensLocally = isLoopback(host);
  const own = ownAddress();
  const reached = listensLocally || host === '0.0.0.0' || host === '::' ? (own?.address ?? null) : host;
  const url = publicUrl?.replace(/\/$/, '') ?? urlOf(reached ?? LOOPBACK, port);
  const named = publicUrl ? new URL(publicUrl).hostname : (reached ?? LOOPBACK);
  const leadsNowhere = isLoopback(named) || named === '0.0.0.0' || named === '[::]';
  const [address, feedUrl] = [`${url}/?token=${token}`, url + feedPath(feedToken)];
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

  const notices: { channel: string; sent: boolean; cause: string | null }[] = [];
  for (const [channel, settings] of channelsOf(config.notify)) {
    const letter = {
      id: randomUUID(),
      title: 'Steward can reach your phone',
      body: 'The morning’s report will come this way.',
      report: null,
      link: publicUrl ?? null,
    };
    const cause = await send(settings, letter, invocation.signal, workspace.root).then(() => null, messageOf);
    notices.push({ channel, sent: cause === null, cause });
  }
  const told = notices.map(({ channel, cause }) =>
    cause ? `${channel} did not take a test notice: ${cause}` : `a test notice went to ${channel}`,
  );
  return {
    json: { url, token, address, feedUrl, steps, notices },
    text: paragraphs(
      `${!leadsNowhere && (publicUrl || !listensLocally) ? 'Scan this with your phone' : 'No phone can reach this yet: see the steps below'}. Whoever has it can answer your cards.`,
      renderUnicodeCompact(address, { border: 2 }),
      fields([
        ['Address', address],
        ['Podcast', feedUrl],
        ['Notices', told.join('\n') || `none: list a channel under "notify" in ${CONFIG_FILE}`],
      ]),
      steps.map((step) => folded(step)).join('\n'),
    ),
    exit: notices.every(({ sent }) => sent) ? EXIT.done : EXIT.unfinished,
  };
}
