import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import { writeAtomically } from '../core/paths.js';

export const LOOPBACK = '127.0.0.1';

export function urlOf(host: string, port: number): string {
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

/** Accepts a host from the configuration or from a URL, so an IPv6 address may have brackets. */
export function isLoopback(host: string): boolean {
  return /^(127\.[\d.]+|(.+\.)?localhost|::1|\[::1\])$/i.test(host);
}

export function feedPath(feedToken: string): string {
  return `/feed/${feedToken}/feed.xml`;
}

/**
 * Reads a token file, and creates it if it is missing. The token persists, so that bookmarks keep working. Deleting the
 * file gives a new token.
 */
export function readOrCreateToken(path: string): string {
  const saved = existsSync(path) ? readFileSync(path, 'utf8').trim() : '';
  if (saved !== '') return saved;
  const token = randomBytes(24).toString('base64url');
  writeAtomically(path, `${token}\n`);
  return token;
}
