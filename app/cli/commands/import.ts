import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { StewardError } from '../../../core/errors.js';
import { SOURCE_FORMATS, type Source, type SourceFormat } from '../../../core/records/item.js';
import { count, figure, listOf } from '../../../core/text/words.js';
import type { DateOrder } from '../../../core/time/dates.js';
import { CONFIG_FILE } from '../../../core/workspace.js';
import { importReading, importSource } from '../../../registry/import.js';
import { forgetSource } from '../../../registry/refresh.js';
import { formatOf, sourcePath } from '../../../registry/sources/files.js';
import { listSources } from '../../../registry/sources/list.js';
import { fetchSource, readSource } from '../../../registry/sources/read.js';
import { knownSources } from '../../../store/sources.js';
import type { Invocation } from '../invocation.js';
import type { Output } from '../output.js';

export async function runImport(
  invocation: Invocation,
  typed: string,
  options: { format?: SourceFormat; dateOrder?: DateOrder; forget?: boolean },
): Promise<Output> {
  const { workspace, config, clock } = invocation.here;
  const path = sourcePath(workspace.root, invocation.path(typed));
  if (options.forget) return forget(invocation, path);

  const listed = listSources(workspace.root, config.sources, knownSources(invocation.read().store));
  const known = listed.find((source) => source.path === path);
  const format = options.format ?? known?.format ?? formatOf(workspace.root, path);
  if (!format) {
    const cause = existsSync(resolve(workspace.root, path))
      ? `its name does not tell its format. Steward reads ${listOf(SOURCE_FORMATS)}; say which with --format`
      : 'there is no such file';
    throw new StewardError('bad-source', `${typed}: ${cause}.`);
  }
  const source: Source = {
    path,
    format,
    origin: 'import',
    isCommand: false,
    dateOrder: options.dateOrder ?? known?.dateOrder ?? null,
  };
  invocation.progress.doing(`Reading ${path}`);
  const fetched = await fetchSource(workspace.root, source, config.timezone);
  // With no store yet, the source is parsed first, so that one that cannot be read makes none.
  const reading = invocation.hasStore ? null : await readSource(source, fetched, config.timezone, clock.now());
  const { store } = invocation.write();
  const counts = await (reading
    ? importReading(store, workspace.root, source, reading, fetched.fingerprint)
    : importSource(store, workspace.root, source, fetched, config.timezone));
  const { added, updated, unchanged, skipped, vanished } = counts;
  const tally = Object.entries({ added, updated, unchanged, skipped }).map(([what, n]) => `${figure(n)} ${what}`);
  const hint = format === 'markdown' ? ' Steward looks for lines such as "- [ ] Renew the domain".' : '';
  return {
    json: { source: path, format, ...counts },
    text: `${path}: ${tally.join(', ')}. Every sweep reads it from now on.`,
    warnings: [
      ...counts.warnings,
      ...(added + updated + unchanged === 0 ? [`${path} holds no work items.${hint}`] : []),
      ...(vanished > 0
        ? [`${count(vanished, 'open item')} left ${path} without being closed. Nothing was marked done.`]
        : []),
    ],
  };
}

function forget(invocation: Invocation, path: string): Output {
  const { store, workspace, config } = invocation.amend();
  if (listSources(workspace.root, config.sources, []).some((source) => source.path === path)) {
    throw new StewardError(
      'usage',
      `${path} would be read again at the next sweep. List only the sources that you want, under "sources" in ${CONFIG_FILE}.`,
    );
  }
  const known = knownSources(store).map((source) => source.path);
  if (!known.includes(path)) {
    throw new StewardError(
      'not-found',
      `${path} is not a source.${known.length > 0 ? ` These are: ${listOf(known)}.` : ''}`,
    );
  }
  forgetSource(store, path);
  return {
    json: { source: path, forgotten: true },
    text: `${path} is no longer read. Its items stay in the registry.`,
  };
}
