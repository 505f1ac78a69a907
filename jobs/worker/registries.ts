/** The author's package registries. They come from Steward's environment, since work can change any file. */

import { isWebAddress } from '../../core/config/fields.js';

export const REGISTRIES = ['npm', 'pypi', 'go', 'cargo'] as const;
export type Registry = (typeof REGISTRIES)[number];

/** Where each public registry is, and the variables that name others in its place. */
const ADDRESSES: Record<Registry, { variables?: RegExp; usual: string[] }> = {
  npm: { variables: /^npm_config_registry$/i, usual: ['https://registry.npmjs.org'] },
  pypi: {
    variables: /^(pip_index_url|uv_default_index)$/i,
    usual: ['https://pypi.org', 'https://files.pythonhosted.org'],
  },
  go: { variables: /^goproxy$/i, usual: ['https://proxy.golang.org', 'https://sum.golang.org'] },
  cargo: { usual: ['https://index.crates.io', 'https://static.crates.io'] },
};

/** The scheme, host and port of each server that a registry is made of. */
export function originsOf(registry: Registry): string[] {
  const { variables, usual } = ADDRESSES[registry];
  const named = Object.entries(process.env)
    .flatMap(([name, value = '']) => (variables?.test(name) ? value.split(/[,|]/) : []))
    .filter(isWebAddress)
    .map((address) => new URL(address).origin);
  const isPublic = named.length === 0 || named.some((origin) => usual.includes(origin));
  return [...new Set([...named, ...(isPublic ? usual : [])])];
}

/** The environment variables that a command needs to reach a package registry. */
export const REGISTRY_VARIABLES: RegExp = /^(npm_config_registry|pip_index_url|uv_default_index|goproxy|gosumdb)$/i;
export const PROXY_VARIABLES: RegExp = /^(https?_proxy|no_proxy)$/i;
export const CERTIFICATE_VARIABLES: RegExp = /^(NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR))$/;

export function variablesMatching(...patterns: RegExp[]): NodeJS.ProcessEnv {
  const isWanted = (name: string): boolean => patterns.some((pattern) => pattern.test(name));
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => isWanted(name)));
}

/** The certificates that the author's variables name, which a sandbox must let a command read. */
export function certificatePaths(): string[] {
  return Object.values(variablesMatching(CERTIFICATE_VARIABLES)).flatMap((path) => path ?? []);
}
