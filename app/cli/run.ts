import { CommanderError } from '@commander-js/extra-typings';
import { codeOf, StewardError } from '../../core/errors.js';
import type { Servers } from '../servers.js';
import { printError } from './output.js';
import { buildProgram } from './program.js';

/** Runs the command that this process was started with. */
export function runCli(servers: Servers): void {
  // A closed pipe, as after `| head`, is not an error. The command still finishes its work.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error) => {
      if (codeOf(error) !== 'EPIPE' && codeOf(error) !== 'EIO') throw error;
    });
  }

  // `--json` is read without the parser, so that a parse error is also printed as JSON.
  const end = process.argv.indexOf('--');
  const json = process.argv.slice(2, end < 0 ? undefined : end).includes('--json');

  buildProgram(servers)
    .parseAsync()
    .catch((error: unknown) => {
      if (!(error instanceof CommanderError)) return printError(error, json);
      if (error.exitCode === 0) return;
      const message = error.code === 'commander.help' ? 'Name a command.' : error.message.replace(/^error: /, '');
      printError(new StewardError('usage', message), json);
    });
}
