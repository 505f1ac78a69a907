import { basename } from 'node:path';
import { IANAZone } from 'luxon';
import { StewardError } from '../../core/errors.js';
import { clip, oneLine, shellLine, splitLines } from '../../core/text/text.js';
import { scheduleFault } from '../../core/time/schedule.js';

export interface ImportedJob {
  schedule: string;
  timezone?: string;
  run: string;
  env?: string[];
  paused: true;
}

export interface Crontab {
  jobs: Map<string, ImportedJob>;
  /** Valid cron lines that cannot be turned into a job. */
  skipped: { line: number; why: string }[];
}

const SETTING = /^([A-Za-z_]\w*)\s*=\s*(["']?)(.*)\2$/s;
const ENTRY = /^(@\S+|(?:\S+\s+){4}\S+)\s+(\S.*)$/s;
/** Settings that configure cron itself, or that Steward sets for every job. */
const RESERVED_SETTINGS = /^(MAILTO|MAILFROM|CONTENT_TYPE|RANDOM_DELAY|SHELL|PATH|HOME|LOGNAME|CRON_TZ)$/;
const LAUNCHERS = /^(cd|env|nice|nohup|timeout|flock|sudo|test|\[|(ba|z)?sh|python[\d.]*|node|php|ruby|perl|npm|run)$/;

/** Reads a crontab. Set `withUsers` for a system crontab, which has a user name before each command. */
export function readCrontab(text: string, file: string, withUsers: boolean): Crontab {
  const crontab: Crontab = { jobs: new Map(), skipped: [] };
  const settings = new Map<string, string>();
  for (const [index, rawLine] of splitLines(text).entries()) {
    const line = rawLine.trim();
    const lineError = (cause: string): StewardError => new StewardError('bad-file', `${file}:${index + 1}: ${cause}.`);
    if (line.includes('\0')) throw lineError('this is not UTF-8 text. Save the file again as UTF-8');
    if (line === '' || line.startsWith('#')) continue;

    const [, variable, , value = ''] = SETTING.exec(line) ?? [];
    if (variable === 'CRON_TZ' && !IANAZone.isValidZone(value)) throw lineError('CRON_TZ is not a time zone name');
    if (variable) {
      settings.set(variable, value);
      continue;
    }
    const [, when, rest = ''] = ENTRY.exec(line) ?? [];
    if (!when)
      throw lineError('this is neither a setting nor a schedule with a command. Put # before it if it is a comment');
    if (when.toLowerCase() === '@reboot') {
      crontab.skipped.push({ line: index + 1, why: '@reboot is not a time, so it stays in cron' });
      continue;
    }
    const schedule = when.toLowerCase().split(/\s+/).join(' ');
    const fault = scheduleFault(schedule);
    if (fault) throw lineError(`the schedule "${clip(oneLine(when), 60)}" ${fault}`);

    const command = withUsers ? rest.replace(/^\S+\s+/, '') : rest;
    const timezone = settings.get('CRON_TZ');
    const env = [...settings.keys()].filter((name) => !RESERVED_SETTINGS.test(name));
    crontab.jobs.set(jobNameFor(command, crontab.jobs), {
      schedule,
      ...(timezone && { timezone }),
      run: shellCommandFor(command, settings.get('SHELL')),
      // Only the names are imported, because the values may be secrets.
      ...(env.length > 0 && { env }),
      paused: true,
    });
  }
  return crontab;
}

/** In cron, an unescaped % ends the command. The rest is its standard input, where each further % is a line break. */
function shellCommandFor(cronCommand: string, shell = '/bin/sh'): string {
  const [command = '', ...input] = cronCommand.split(/(?<!\\)%/).map((part) => part.replaceAll('\\%', '%'));
  if (input.length > 0) return `${shellLine(['printf', '%s\\n', ...input])} | ${shellLine([shell, '-c', command])}`;
  return basename(shell) === 'sh' ? command : shellLine([shell, '-c', command]);
}

/** Names a job after the first word of the command that is not a launcher, a flag or a variable. */
function jobNameFor(command: string, taken: ReadonlyMap<string, unknown>): string {
  const words = command.replace(/^(cd|test|\[)\s[^&;|]*[&;|]+/, '').split(/[\s;&|<>(){}]+/);
  const stems = words.filter((word) => !/^-|=|\.lock$/.test(word)).map((word) => basename(word));
  const mainWord = stems.find((stem) => /^\p{L}/u.test(stem) && !LAUNCHERS.test(stem)) ?? 'job';
  const nameParts = mainWord
    .replace(/\.\w+$/, '')
    .toLowerCase()
    .match(/[\p{L}\d]+/gu);
  const stem = nameParts?.join('-').slice(0, 50) ?? 'job';
  let name = stem;
  for (let n = 2; taken.has(name); n += 1) name = `${stem}-${n}`;
  return name;
}
