import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { formatPointer, lfsObjectPath, parsePointer, startsLikePointer } from '../../../core/git/lfs.js';
import { writeAtomically } from '../../../core/paths.js';
import { sha256 } from '../../../core/text/text.js';
import { type FilterNames, filtersIn, mayUseFilters, refuseNewerFilters } from './attributes.js';
import { type Difference, type Entry, isRegularFile } from './entry.js';
import { filterError } from './filter.js';
import { type FilteredFiles, missingFromLfs } from './filtered-files.js';
import { isMostlyIn, isReadableAsStored } from './readable.js';

const GIT_CRYPT_HEADER = '\0GITCRYPT\0';
const SEEN_AS_STORED = 'and Steward does not decrypt or expand your files for any work. Make that change yourself';

/** Turns what the work wrote into what the author's filters would store. It throws rather than store a file unfiltered. */
export class FilteredChange {
  /** The content of each LFS object that the change points to, by its id. */
  readonly lfsObjects = new Map<string, Buffer>();
  private filters: FilterNames = new Map();

  constructor(
    private readonly files: FilteredFiles,
    private readonly workTree: string,
    /** The work's own blobs. Those that are made here are added. */
    private readonly cleaned: Set<string>,
  ) {}

  /** The entries that must replace some of `differences`. `carried` is an earlier attempt's or a submission's commit. */
  async store(base: string, carried: string | null, differences: readonly Difference[]): Promise<Entry[]> {
    const { repository } = this.files;
    const written = differences.filter(isRegularFile);
    const paths = written.map(({ path }) => path);
    const mayBeFiltered = written.length > 0 && (await mayUseFilters(repository, base));
    const baseFiles = mayBeFiltered ? (await repository.entriesOf(base)).filter(isRegularFile) : [];
    const writtenBlobs = new Set(written.map(({ object }) => object));
    const originals = baseFiles.filter(({ object }) => writtenBlobs.has(object));
    this.filters = await filtersIn(repository, base, [...paths, ...originals.map(({ path }) => path)]);
    await refuseNewerFilters(repository.source.top, paths, this.filters);
    if (this.filters.size === 0) return [];

    const isFiltered = ({ path }: Entry): boolean => this.filters.has(path);
    const carriedFiles = carried === null ? [] : await repository.differences(base, carried);
    const storedFiles = [...originals, ...carriedFiles.filter(isRegularFile)].filter(isFiltered);
    const baseByPath = new Map(baseFiles.filter(isFiltered).map((entry) => [entry.path, entry]));
    const replaced: Entry[] = [];
    for (const entry of written) {
      const filter = this.filters.get(entry.path);
      const copied = storedFiles.find(({ object }) => object === entry.object);
      if (copied && !(await this.isReadable(copied))) {
        const itsFilter = this.filters.get(copied.path) ?? '';
        if (itsFilter !== filter) throw this.cannotEdit(copied);
        // It was moved or carried over as git stores it, and must not be filtered twice.
        continue;
      }
      if (filter === undefined) continue;
      const before = baseByPath.get(entry.path);
      if (before && !(await this.wasShownWhole(before))) throw this.cannotEdit(before);
      const content = await readFile(join(repository.scratch, this.workTree, entry.path));
      const object = this.files.isLfs(filter)
        ? await this.storeInLfs(entry.path, content)
        : await this.clean(entry.path, filter, content);
      replaced.push({ ...entry, object });
    }
    return replaced;
  }

  private async isReadable({ path, object }: Entry): Promise<boolean> {
    const { files } = this;
    const name = this.filters.get(path) ?? '';
    const stored = await files.repository.readBlob(object);
    if (files.isLfs(name)) return !startsLikePointer(stored);
    return stored.length === 0 || isReadableAsStored(await files.filter(name), path, stored);
  }

  private async wasShownWhole(entry: Entry): Promise<boolean> {
    const { files } = this;
    if (!files.isLfs(this.filters.get(entry.path) ?? '')) return this.isReadable(entry);
    const stored = await files.repository.readBlob(entry.object);
    const pointer = parsePointer(stored);
    return pointer ? files.lfsObject(pointer) !== null : !startsLikePointer(stored);
  }

  private cannotEdit({ path }: Entry): Error {
    const filter = this.filters.get(path) ?? '';
    return this.files.isLfs(filter) ? missingFromLfs(path) : filterError(path, filter, SEEN_AS_STORED);
  }

  private storeInLfs(path: string, content: Buffer): Promise<string> {
    const { repository, newLfsStore } = this.files;
    if (startsLikePointer(content))
      throw filterError(path, 'lfs', 'and the work left an LFS pointer in place of its content');
    if (content.length === 0) return repository.writeBlob(content);
    const oid = sha256(content);
    writeAtomically(lfsObjectPath(newLfsStore, oid), content);
    this.lfsObjects.set(oid, content);
    return repository.writeBlob(Buffer.from(formatPointer({ oid, size: content.length })));
  }

  private async clean(path: string, name: string, content: Buffer): Promise<string> {
    const filter = await this.files.filter(name);
    if (content.includes(GIT_CRYPT_HEADER)) throw filterError(path, name, SEEN_AS_STORED);
    const stored = await filter.clean(path, content);
    const restored = await filter.smudge(path, stored);
    // Some filters pass text through if it looks encrypted already, along with whatever was added to it.
    if (!restored.equals(stored) && !isMostlyIn(restored, content))
      throw filterError(path, name, 'which does not give back what the work wrote');
    const object = await this.files.repository.writeBlob(stored, { workTree: this.workTree, path });
    if (restored.equals(content) && !restored.equals(stored)) this.cleaned.add(object);
    return object;
  }
}
