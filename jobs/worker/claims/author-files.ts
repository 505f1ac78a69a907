import { statSync } from 'node:fs';
import { lstat, readdir } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { LIMITS } from '../../../core/limits.js';
import { isInside } from '../../../core/paths.js';
import { readText } from '../../../core/text/text.js';
import type { AttemptContext } from '../attempt-context.js';
import { receiptPathOf, resolveInCheckout } from '../loop/paths.js';
import type { SandboxedCheckout } from '../sandboxed-checkout.js';

/** A checkout's files as they were before a model could write to it. Read-only work can still run commands that do. */
export class AuthorFiles {
  private constructor(
    private readonly sandboxed: SandboxedCheckout,
    private readonly context: Pick<AttemptContext, 'checkouts' | 'redactor'>,
    /** What identifies each file's content, by its path from the workspace. */
    private readonly stamps: ReadonlyMap<string, string>,
  ) {}

  /** Call it before the model starts. */
  static async note(
    sandboxed: SandboxedCheckout,
    context: Pick<AttemptContext, 'checkouts' | 'redactor'>,
  ): Promise<AuthorFiles> {
    const { top, cwd } = sandboxed.checkout;
    const stamps = new Map<string, string>();
    const visit = async (folder: string): Promise<void> => {
      const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
      const visits = entries.map(async (entry) => {
        const full = join(folder, entry.name);
        if (entry.isDirectory() && entry.name !== '.git') await visit(full);
        else if (entry.isFile()) stamps.set(relative(cwd, full), await stampOf(full));
      });
      await Promise.all(visits);
    };
    await visit(top);
    return new AuthorFiles(sandboxed, context, stamps);
  }

  /** A file's text, with secrets redacted as the model saw it. Null if the author has no such text file. */
  async read(name: string): Promise<{ path: string; text: string } | null> {
    try {
      const found = await this.readUnredacted(name);
      return found && { path: found.path, text: this.context.redactor.redact(found.text) };
    } catch {
      return null;
    }
  }

  /** The files that a shortened path such as `index.js` could mean. */
  endingIn(name: string): string[] {
    return [...this.stamps.keys()].filter((path) => path.endsWith(`/${name}`));
  }

  private async readUnredacted(name: string): Promise<{ path: string; text: string } | null> {
    const { checkout, linkedPaths } = this.sandboxed;
    const full = resolveInCheckout(checkout, name, linkedPaths);
    const exists = statSync(full, { throwIfNoEntry: false }) !== undefined;
    const path = exists ? receiptPathOf(checkout, full) : relative(checkout.cwd, full);
    const isLinked = exists && !isInside(checkout.top, full);
    if (!isLinked && !this.stamps.has(path)) return null;
    const isUnchanged = isLinked || (exists && this.stamps.get(path) === (await stampOf(join(checkout.cwd, path))));
    const text = isUnchanged
      ? readText(full, name, LIMITS.editedBytes, 'bad-file')
      : await this.context.checkouts.read('candidate', path);
    return text === null ? null : { path, text };
  }
}

/** No command can set a file's change time, so the stamp differs after any write. */
async function stampOf(file: string): Promise<string> {
  const { ino, size, ctimeNs } = await lstat(file, { bigint: true });
  return `${ino} ${size} ${ctimeNs}`;
}
