import { basename } from 'node:path';
import { IANAZone } from 'luxon';
import { StewardError } from '../core/errors.js';
import { clip, oneLine, shellLine, splitLines } from '../core/text/text.js';
import { scheduleFault } from '../core/time/schedule.js';

export interface ImportedJob {
  schedule: string;
  timezone?: string;
  run: string;
  env?: string[];
  paused: true;
}

export interface Crontab {
  jobs: Map<string, ImportedJob>;
  /** Lines that cron understands and that no job can stand for. */
  skipped: { line: number; why: string }[];
}

const SETTING = /^([A-Za-z_]\w*)\s*=\s*(["']?)(.*)\2$/s;
const ENTRY = /^(@\S+|(?:\S+\s+){4}\S+)\s+(\S.*)$/s;
/** Settings that speak to cron, or that Steward provides for itself. */
const CRONS_OWN = /^(MAILTO|MAILFROM|CONTENT_TYPE|RANDOM_DELAY|SHELL|PATH|HOME|LOGNAME|CRON_TZ)$/;
const LAUNCHERS = /^(cd|env|nice|nohup|timeout|flock|sudo|test|\[|(ba|z)?sh|python[\d.]*|node|php|ruby|perl|npm|run)$/;

/** Reads a crontab. The system's own have a user's name before each command, which `withUsers` says. */
export function readCrontab(text: string, file: string, withUsers: boolean): Crontab {
  const crontab: Crontab = { jobs: new Map(), skipped: [] };
  const settings = new Map<string, string>();
  for (const [index, written] of splitLines(text).entries()) {
    const line = written.trim();
    const refuse = (cause: string): StewardError => new StewardError('bad-file', `${file}:${index + 1}: ${cause}.`);
    if (line.includes('\0')) throw refuse('this is not UTF-8 text. Save the file again as UTF-8');
    if (line === '' || line.startsWith('#')) continue;

    const [, variable, , value = ''] = SETTING.exec(line) ?? [];
    if (variable === 'CRON_TZ' && !IANAZone.isValidZone(value)) throw refuse('CRON_TZ is not a time zone name');
    if (variable) {
      settings.set(variable, value);
      continue;
    }
    const [, when, rest = ''] = ENTRY.exec(line) ?? [];
    if (!when)
      throw refuse('this is neither a setting nor a schedule with a command. Put # before it if it is a remark');
    if (when.toLowerCase() === '@reboot') {
      crontab.skipped.push({ line: index + 1, why: '@reboot is not a time, so it stays in cron' });
      continue;
    }
    const schedule = when.toLowerCase().split(/\s+/).join(' ');
    const fault = scheduleFault(schedule);
    if (fault) throw refuse(`the schedule "${clip(oneLine(when), 60)}" ${fault}`);

    const command = withUsers ? rest.replace(/^\S+\s+/, '') : rest;
    const timezone = settings.get('CRON_TZ');
    const env = [...settings.keys()].filter((name) => !CRONS_OWN.test(name));
    crontab.jobs.set(nameFor(command, crontab.jobs), {
      schedule,
      ...(timezone && { timezone }),
      run: runFor(command, settings.get('SHELL')),
      // Only their names: the values may be secrets.
      ...(env.length > 0 && { env }),
      paused: true,
    });
  }
  return crontab;
}

/** To cron, a bare % ends the command, and what follows is its input, with each further % a line break. */
function runFor(written: string, shell = '/bin/sh'): string {
  const [command = '', ...input] = written.split(/(?<!\\)%/).map((part) => part.replaceAll('\\%', '%'));
  if (input.length > 0) return `${shellLine(['printf', '%s\\n', ...input])} | ${shellLine([shell, '-c', command])}`;
  return basename(shell) === 'sh' ? command : shellLine([shell, '-c', command]);
}

/** After the first word that says what the command is for. */
function nameFor(command: string, taken: ReadonlyMap<string, unknown>): string {
  const words = command.replace(/^(cd|test|\[)\s[^&;|]*[&;|]+/, '').split(/[\s;&|<>(){}]+/);
  const stems = words.filter((word) => !/^-|=|\.lock$/.test(word)).map((word) => basename(word));
  const telling = stems.find((stem) => /^\p{L}/u.test(stem) && !LAUNCHERS.test(stem)) ?? 'job';
  const stem =
    telling
      .replace(/\.\w+$/, '')
      .toLowerCase()
      .match(/[\p{L}\d]+/gu)
      ?.join('-')
      .slice(0, 50) ?? 'job';
  let name = stem;
  for (let n = 2; taken.has(name); n += 1) name = `${stem}-${n}`;
  return name;
}
