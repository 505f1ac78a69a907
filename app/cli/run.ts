import { CommanderError } from '@commander-js/extra-typings';
import { codeOf, StewardError } from '../../core/errors.js';
import type { Servers } from '../servers.js';
import { printError } from './output.js';
import { buildProgram } from './program.js';

/** Runs the command that this process was started with. */
export function runCli(servers: Servers): void {
  // A reader that has seen enough, as `head` has, is no error. The command still finishes what it began.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error) => {
      if (codeOf(error) !== 'EPIPE' && codeOf(error) !== 'EIO') throw error;
    });
  }

  // Read here, and not from the parser, so that a command line that does not parse is also refused in JSON.
  const end = process.argv.indexOf('--');
  const json = process.argv.slice(2, end < 0 ? undefined : end).includes('--json');

  buildProgram(servers)
    .parseAsync()
    .catch((error: unknown) => {
      if (!(error instanceof CommanderError)) printError(error, json);
      else if (error.exitCode !== 0) {
        const message = error.code === 'commander.help' ? 'Name a command.' : error.message.replace(/^error: /, '');
        printError(new StewardError('usage', message), json);
      }
    });
}
