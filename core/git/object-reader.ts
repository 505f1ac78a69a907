import { join } from 'node:path';
import { Writable } from 'node:stream';
import { type GitOptions, git } from './git.js';

/**
 * Reads a repository's objects with no work tree and no index in sight. So no `.gitattributes` can hide a file's lines
 * or name a program to convert them, and a workspace in a subfolder sees the whole repository.
 */
export class ObjectReader {
  private readonly env: NodeJS.ProcessEnv;

  static async open(root: string): Promise<ObjectReader> {
    return new ObjectReader(await git(root, ['rev-parse', '--absolute-git-dir']));
  }

  private constructor(private readonly gitFolder: string) {
    this.env = {
      GIT_DIR: gitFolder,
      GIT_WORK_TREE: gitFolder,
      GIT_INDEX_FILE: join(gitFolder, 'no-index'),
      GIT_ATTR_NOSYSTEM: '1',
      GIT_CONFIG_COUNT: '1',
      GIT_CONFIG_KEY_0: 'core.attributesFile',
      GIT_CONFIG_VALUE_0: '/dev/null',
      // A partial clone must not fetch what it lacks.
      GIT_ALLOW_PROTOCOL: 'none',
    };
  }

  run(args: readonly string[], options: GitOptions = {}): Promise<string> {
    return git(this.gitFolder, args, { ...options, env: this.env });
  }

  async sizesOf(blobs: readonly string[]): Promise<Map<string, number>> {
    if (blobs.length === 0) return new Map();
    const listed = await this.run(['cat-file', '--batch-check', '--buffer'], { input: `${blobs.join('\n')}\n` });
    return new Map([...listed.matchAll(/^(\w+) blob (\d+)$/gm)].map(([, blob = '', size]) => [blob, Number(size)]));
  }

  async contentsOf(blobs: readonly string[]): Promise<Map<string, Buffer>> {
    const contents = new Map<string, Buffer>();
    if (blobs.length === 0) return contents;
    const chunks: Buffer[] = [];
    const stdout = new Writable({
      write(chunk: Buffer, _encoding, done) {
        chunks.push(chunk);
        done();
      },
    });
    await this.run(['cat-file', '--batch', '--buffer'], { input: `${blobs.join('\n')}\n`, stdout });
    const output = Buffer.concat(chunks);
    let position = 0;
    for (const blob of blobs) {
      const start = output.indexOf('\n', position) + 1;
      const size = /^\w+ blob (\d+)\n$/.exec(output.toString('latin1', position, start))?.[1];
      position = size === undefined ? start : start + Number(size) + 1;
      if (size !== undefined) contents.set(blob, output.subarray(start, position - 1));
    }
    return contents;
  }
}
