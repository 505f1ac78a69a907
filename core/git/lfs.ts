/** Git LFS's pointers and object store. Steward handles them itself, because git-lfs would download what is missing. */

import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { configValue, type RepositoryDetails } from './config.js';

export interface LfsPointer {
  oid: string;
  size: number;
}

/** A larger file is never a pointer. */
export const MOST_POINTER_BYTES = 1024;

const VERSION_LINE = 'version https://git-lfs.github.com/spec/v1';

export function formatPointer({ oid, size }: LfsPointer): string {
  return `${VERSION_LINE}\noid sha256:${oid}\nsize ${size}\n`;
}

export function startsLikePointer(content: Buffer): boolean {
  return content.subarray(0, VERSION_LINE.length).toString() === VERSION_LINE;
}

export function parsePointer(content: Buffer): LfsPointer | null {
  if (content.length > MOST_POINTER_BYTES || !startsLikePointer(content)) return null;
  const [, oid, size] = /^.*\r?\noid sha256:([0-9a-f]{64})\r?\nsize (\d+)\r?\n$/.exec(content.toString()) ?? [];
  return oid ? { oid, size: Number(size) } : null;
}

export function isLfsCommand(command: string): boolean {
  return /^\S*git[ -]lfs"? (clean|smudge|filter-process)( --skip)?( --)?( %f)?$/.test(command);
}

/** Whether `filter=lfs` means plain git-lfs here. Its extensions change the content, so they need git-lfs itself. */
export function usesPlainLfs({ config }: RepositoryDetails): boolean {
  const command = configValue(config, 'filter.lfs.process') ?? configValue(config, 'filter.lfs.clean') ?? '';
  return isLfsCommand(command) && !config.some(([key]) => key.startsWith('lfs.extension.'));
}

export function lfsStoreOf({ commonFolder, config }: RepositoryDetails): string {
  return resolve(commonFolder, configValue(config, 'lfs.storage') || 'lfs');
}

export function lfsObjectPath(store: string, oid: string): string {
  return join(store, 'objects', oid.slice(0, 2), oid.slice(2, 4), oid);
}

/** The object's file in the first store that has it whole. */
export function findLfsObject(stores: readonly string[], { oid, size }: LfsPointer): string | null {
  const paths = stores.map((store) => lfsObjectPath(store, oid));
  return paths.find((path) => statSync(path, { throwIfNoEntry: false })?.size === size) ?? null;
}
