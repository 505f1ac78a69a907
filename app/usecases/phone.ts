import { randomUUID } from 'node:crypto';
import { networkInterfaces } from 'node:os';
import type { Config } from '../../core/config/schema.js';
import { messageOf, StewardError } from '../../core/errors.js';
import { CONFIG_FILE, makeStateFolder } from '../../core/workspace.js';
import { sharedConfigPath } from '../../core/workspaces/folders.js';
import { isHeldForAll } from '../../orchestrator/runtime/lease.js';
import { channelsOf, send } from '../../reports/delivery/channels.js';
import type { Session } from '../session.js';
import { feedPath, isLoopback, LOOPBACK, readOrCreateToken, urlOf } from '../web-address.js';
import type { AllWorkspaces } from '../workspaces/all-workspaces.js';

export interface PhoneSetup {
  url: string;
  token: string;
  /** The address with its token. */
  address: string;
  feedUrl: string;
  /** Whether a phone can open the address with the current settings. */
  isReachable: boolean;
  /** Remaining steps and warnings for the author. */
  steps: string[];
  notices: { channel: string; sent: boolean; cause: string | null }[];
  /** Where the settings for all this are. */
  configFile: string;
}

/** Works out the address that a phone can use, and sends a test notice to each channel. */
export function setUpPhone(session: Session, signal: AbortSignal): Promise<PhoneSetup> {
  if (session.config.sharing && isHeldForAll(session.read().store))
    throw new StewardError(
      'refused',
      '"steward up --all-workspaces" serves this workspace, with a token of its own. Run "steward phone --all-workspaces".',
    );
  return setUp(session, signal, { configFile: CONFIG_FILE, flag: '' });
}

/** The same for the app that serves every listed workspace. */
export function setUpPhoneForAll(all: AllWorkspaces, signal: AbortSignal): Promise<PhoneSetup> {
  const wording = { configFile: sharedConfigPath(), flag: ' --all-workspaces' };
  return all.useShared((session) => setUp(session, signal, wording));
}

async function setUp(
  { workspace, config }: Session,
  signal: AbortSignal,
  { configFile, flag }: { configFile: string; flag: string },
): Promise<PhoneSetup> {
  const { host, port, publicUrl } = config.web;
  makeStateFolder(workspace);
  const token = readOrCreateToken(workspace.token);

  const listensLocally = isLoopback(host);
  const local = localAddress();
  const reachableHost = listensLocally || host === '0.0.0.0' || host === '::' ? (local?.address ?? null) : host;
  const url = publicUrl?.replace(/\/$/, '') ?? urlOf(reachableHost ?? LOOPBACK, port);
  const hostname = publicUrl ? new URL(publicUrl).hostname : (reachableHost ?? LOOPBACK);
  const isUnreachableHost = isLoopback(hostname) || hostname === '0.0.0.0' || hostname === '[::]';
  const steps = [
    publicUrl !== undefined &&
      isUnreachableHost &&
      'On a phone, web.publicUrl would mean the phone itself. Set it to an address of this machine that others can reach.',
    !publicUrl &&
      reachableHost === null &&
      'This machine is on no network that a phone could share. Put a tunnel in front of it, and set web.publicUrl.',
    !publicUrl &&
      reachableHost !== null &&
      listensLocally &&
      `Steward listens only to this machine. Add "web: { host: ${reachableHost}, publicUrl: '${url}' }" to ${configFile}, and start it again.`,
    url.startsWith('http:') &&
      !isUnreachableHost &&
      !(local?.isPrivateNetwork && url.includes(local.address)) &&
      'That address is not encrypted, so use it only on a network that you trust.',
    `Keep "steward up${flag}" or "steward serve${flag}" running. For a machine that sleeps, set reports.exportTo${flag && ' in config.yaml'} to a synced folder.`,
  ].filter((step) => step !== false);

  return {
    url,
    token,
    address: `${url}/?token=${token}`,
    feedUrl: url + feedPath(readOrCreateToken(workspace.feedToken)),
    isReachable: !isUnreachableHost && (Boolean(publicUrl) || !listensLocally),
    steps,
    notices: await sendTestNotices(config, workspace.root, signal),
    configFile,
  };
}

async function sendTestNotices(config: Config, root: string, signal: AbortSignal): Promise<PhoneSetup['notices']> {
  const notices: PhoneSetup['notices'] = [];
  for (const [channel, settings] of channelsOf(config.notify)) {
    const notice = {
      id: randomUUID(),
      title: 'Steward can reach your phone',
      body: 'The morning’s report will come this way.',
      report: null,
      link: config.web.publicUrl ?? null,
    };
    const cause = await send(settings, notice, signal, root).then(() => null, messageOf);
    notices.push({ channel, sent: cause === null, cause });
  }
  return notices;
}

/** This machine's address. A Tailscale address is preferred, because it is encrypted and works away from home. */
function localAddress(): { address: string; isPrivateNetwork: boolean } | null {
  const addresses = Object.values(networkInterfaces()).flatMap((interfaces = []) =>
    interfaces.flatMap(({ family, internal, address }) => (family === 'IPv4' && !internal ? address : [])),
  );
  const tailscale = addresses.find((address) => /^100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7])\./.test(address));
  const address = tailscale ?? addresses.find((other) => /^(10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.)/.test(other));
  return address ? { address, isPrivateNetwork: tailscale !== undefined } : null;
}
