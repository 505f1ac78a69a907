import { tryGit } from '../../../core/git/git.js';

/** A repository on a forge. */
export interface RepositoryAddress {
  hostname: string;
  /** Reached over SSH, where the host may be an alias from the author's SSH configuration. */
  isSsh: boolean;
  isHttps: boolean;
  owner: string;
  name: string;
}

const SCP_LIKE = /^(?:[^/@]+@)?(\[[^\]/]+\]|[^/:]+):(?!\/\/|:)(.+)$/;
const NAME = /^(?!\.+$)[\w.-]+$/;
const GITHUB_ALIAS = /^(?:www|ssh)\.(?=github\.com$)/;

/** Null for a folder, or anything else that names no owner and repository on a host. */
export function parseRemoteUrl(written: string): RepositoryAddress | null {
  const address = written.replace(SCP_LIKE, 'ssh://$1/$2');
  if (!URL.canParse(address)) return null;
  const { protocol, hostname, pathname } = new URL(address);
  const path = pathname.replace(/(\.git)?\/*$/, '');
  const [owner = '', name = ''] = path.split('/').slice(-2);
  const isSsh = protocol.includes('ssh');
  if (!(isSsh || /^(https?|git):$/.test(protocol)) || !NAME.test(owner) || !NAME.test(name)) return null;
  return { hostname: hostnameOf(hostname), isSsh, isHttps: protocol === 'https:', owner, name };
}

export function hostnameOf(written: string): string {
  return written.toLowerCase().replace(GITHUB_ALIAS, '');
}

/**
 * A remote's address after `insteadOf`, and then as it is written. Either may be the one that names the forge: the rule
 * may expand a short name, or lead to a mirror.
 */
export async function addressesOf(root: string, remote: string, use: 'fetch' | 'push'): Promise<RepositoryAddress[]> {
  const written = async (key: string): Promise<string | undefined> =>
    (await tryGit(root, ['config', '--get-all', `remote.${remote}.${key}`]))?.split('\n')[0];
  const urls = [
    await tryGit(root, ['remote', 'get-url', ...(use === 'push' ? ['--push'] : []), '--', remote]),
    (use === 'push' && (await written('pushurl'))) || (await written('url')),
  ];
  return urls.flatMap((url) => (url && parseRemoteUrl(url)) || []);
}

/** The address that is on a forge's host, or else one that may be. */
export function addressOn(hostname: string, addresses: readonly RepositoryAddress[]): RepositoryAddress | undefined {
  const mayBeAlias = (address: RepositoryAddress): boolean => address.isSsh && address.hostname !== 'github.com';
  return addresses.find((address) => address.hostname === hostname) ?? addresses.find(mayBeAlias);
}

export function fullNameOf({ owner, name }: RepositoryAddress): string {
  return `${owner}/${name}`;
}
