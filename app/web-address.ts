import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import { writeWhole } from '../core/paths.js';

export const LOOPBACK = '127.0.0.1';

export function urlOf(host: string, port: number): string {
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

/** Of a host as it is configured, or as a URL has it. */
export function isLoopback(host: string): boolean {
  return /^(127\.[\d.]+|(.+\.)?localhost|::1|\[::1\])$/i.test(host);
}

export function feedPath(feedToken: string): string {
  return `/feed/${feedToken}/feed.xml`;
}

/** The token in a file, which is made if it is not there. It lasts, so that a bookmark does. Deleting the file makes a new one. */
export function tokenIn(path: string): string {
  const kept = existsSync(path) ? readFileSync(path, 'utf8').trim() : '';
  if (kept !== '') return kept;
  const token = randomBytes(24).toString('base64url');
  writeWhole(path, `${token}\n`);
  return token;
}
