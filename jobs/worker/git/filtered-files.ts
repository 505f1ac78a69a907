import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { FILTER_COMMAND } from '../../../core/git/config.js';
import { findLfsObject, type LfsPointer, lfsStoreOf, parsePointer, usesPlainLfs } from '../../../core/git/lfs.js';
import type { SandboxMode } from '../../../core/records/order.js';
import type { PrivateRepository } from '../private-repository.js';
import { filtersIn, mayUseFilters } from './attributes.js';
import { type Entry, isRegularFile } from './entry.js';
import { Filter, filterError } from './filter.js';
import { tryOnAuthorsFile } from './filter-trial.js';
import { addedLines } from './lines.js';

/** Gives the real content of files that git stores through a filter. It is for Steward's use, and not for the work's. */
export class FilteredFiles {
  /** The LFS store for the objects that this attempt has made. */
  readonly newLfsStore: string;
  private readonly filters = new Map<string, Filter>();
  private readonly smudged = new Map<string, Buffer>();

  constructor(
    readonly repository: PrivateRepository,
    /** The author's branch, whose scripts the filters run. */
    private readonly branch: string,
    private readonly sandbox: SandboxMode,
  ) {
    this.newLfsStore = join(repository.scratch, 'lfs');
  }

  get hasAnyFilter(): boolean {
    return this.repository.source.config.some(([key]) => FILTER_COMMAND.test(key));
  }

  isLfs(filter: string): boolean {
    return filter === 'lfs' && usesPlainLfs(this.repository.source);
  }

  lfsObject(pointer: LfsPointer): string | null {
    const { repository } = this;
    // git-lfs also looks beside each object folder that a repository borrows.
    const borrowed = repository.objectFolders().map((folder) => join(folder, '..', 'lfs'));
    return findLfsObject([this.newLfsStore, lfsStoreOf(repository.source), ...borrowed], pointer);
  }

  async filter(name: string): Promise<Filter> {
    const known = this.filters.get(name);
    if (known) return known;
    const filter = new Filter(name, this.repository, this.branch, this.sandbox);
    if (filter.isConfigured) await tryOnAuthorsFile(filter, this.repository.source.top);
    this.filters.set(name, filter);
    return filter;
  }

  async realContent({ path, object }: Entry, filter: string): Promise<Buffer> {
    const known = this.smudged.get(`${object} ${path}`);
    if (known) return known;
    const stored = await this.repository.readBlob(object);
    if (!this.isLfs(filter)) {
      const content = await (await this.filter(filter)).smudge(path, stored);
      this.smudged.set(`${object} ${path}`, content);
      return content;
    }
    const pointer = parsePointer(stored);
    if (pointer === null) return stored;
    const file = this.lfsObject(pointer);
    if (file === null) throw missingFromLfs(path);
    return readFile(file);
  }

  /** The lines that each file really gains, and not those of its pointer or its encrypted form. */
  async addedLines(from: string, to: string): Promise<Map<string, string>> {
    const { repository } = this;
    if (!this.hasAnyFilter) return addedLines(repository, from, to);
    return addedLines(
      repository,
      await this.withRealContent(from, to, false),
      await this.withRealContent(to, from, true),
    );
  }

  /** `tree`, with the real content of the filtered files in which it differs from `other`. */
  private async withRealContent(tree: string, other: string, isNewSide: boolean): Promise<string> {
    const { repository } = this;
    if (!(await mayUseFilters(repository, tree))) return tree;
    const entries = (await repository.differences(other, tree)).filter(isRegularFile);
    const paths = entries.map(({ path }) => path);
    const filters = await filtersIn(repository, tree, paths);
    const replaced: Entry[] = [];
    for (const entry of entries) {
      const filter = filters.get(entry.path);
      if (filter === undefined) continue;
      try {
        replaced.push({ ...entry, object: await repository.writeBlob(await this.realContent(entry, filter)) });
      } catch (error) {
        // Without the old content, more lines count as added, and none is missed.
        if (isNewSide) throw error;
      }
    }
    return replaced.length === 0 ? tree : repository.overlay(tree, replaced);
  }
}

export function missingFromLfs(path: string): Error {
  return filterError(path, 'lfs', 'and its LFS content is not on this machine. Run "git lfs pull", and retry the work');
}
