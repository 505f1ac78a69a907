import { lstatSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { StewardError } from '../../../core/errors.js';
import { configValue, type GitConfig } from '../../../core/git/config.js';
import { isInside } from '../../../core/paths.js';
import type { SandboxMode } from '../../../core/records/order.js';
import { sayEnding, succeeded } from '../../../core/records/receipt.js';
import { clip, oneLine } from '../../../core/text/text.js';
import type { PrivateRepository } from '../private-repository.js';
import { prepareAuthorCommands } from './author-commands.js';
import { type Access, runConfined } from './confined.js';

type Direction = 'clean' | 'smudge';

/** git starts the filter, because a filter may speak git's long-running protocol. `$1` is the file's path. */
const SCRIPTS: Record<Direction, string> = {
  clean: 'blob=$(git hash-object -w --path="$1" --stdin < .git/in) && git cat-file blob "$blob" > .git/out',
  smudge: 'blob=$(git hash-object -w --no-filters .git/in) && git cat-file --filters --path="$1" "$blob" > .git/out',
};

export function filterError(path: string, filter: string, problem: string): StewardError {
  return new StewardError('refused', `${path} goes through the git filter "${filter}", ${problem}`);
}

/** One filter from the author's git configuration. `clean` gives what git stores, and `smudge` what a person sees. */
export class Filter {
  private readonly commands: GitConfig;
  private access: Access | null = null;

  constructor(
    readonly name: string,
    private readonly repository: PrivateRepository,
    private readonly branch: string,
    private readonly sandbox: SandboxMode,
  ) {
    this.commands = ['clean', 'smudge', 'process'].flatMap((kind): GitConfig => {
      const key = `filter.${name}.${kind}`;
      const command = configValue(repository.source.config, key);
      return command ? [[key, command]] : [];
    });
  }

  get isConfigured(): boolean {
    return this.commands.length > 0;
  }

  clean(path: string, content: Buffer): Promise<Buffer> {
    return this.run('clean', path, content);
  }

  smudge(path: string, content: Buffer): Promise<Buffer> {
    return this.run('smudge', path, content);
  }

  private async run(direction: Direction, path: string, content: Buffer): Promise<Buffer> {
    // git would store the file as it is. But a locked git-crypt looks just the same, and would get plain text.
    if (!this.isConfigured)
      throw filterError(
        path,
        this.name,
        'which is locked or not set up on this machine. Set it up, or give the file -filter in .git/info/attributes if it needs none, and retry the work',
      );
    if (!this.commands.some(([key]) => key.endsWith(`.${direction}`) || key.endsWith('.process'))) return content;

    this.access ??= await this.prepare();
    const { cwd } = this.access;
    const input = join(cwd, '.git', 'in');
    const output = join(cwd, '.git', 'out');
    for (const file of [input, output]) rmSync(file, { force: true });
    // A filter that opens the path instead of reading its input must fail, and not return the author's old version.
    if (isInside(cwd, dirname(path))) rmSync(join(cwd, path), { recursive: true, force: true });
    writeFileSync(input, content);
    const { ending, stderr } = await runConfined(this.sandbox, SCRIPTS[direction], [path], this.access);
    if (succeeded(ending) && lstatSync(output).isFile()) return readFileSync(output);
    const cause = clip(oneLine(stderr.split('\n')[0] ?? ''), 200) || `it ${sayEnding(ending)}`;
    throw filterError(path, this.name, `which failed (${cause})`);
  }

  private async prepare(): Promise<Access> {
    const { name, repository, branch, commands } = this;
    // Without `required`, git stores the file unfiltered when the filter fails.
    const config: GitConfig = [...commands, [`filter.${name}.required`, 'true']];
    const access = await prepareAuthorCommands(repository, branch, config, { filter: name });
    writeFileSync(
      join(access.cwd, '.git', 'info', 'attributes'),
      `* filter=${name} -text -ident !working-tree-encoding\n`,
    );
    return access;
  }
}
