/** The commands that are a noun and a verb, such as `card answer`. */

import type { Command } from '@commander-js/extra-typings';
import { WORK_OUTCOMES } from '../../core/records/account.js';
import { COMMISSION_KINDS, COMMISSION_STATES, PROOFS } from '../../core/records/commission.js';
import { EFFECTS } from '../../core/records/effect.js';
import { DETECTOR_NAMES } from '../../core/records/finding.js';
import { ITEM_STATES } from '../../core/records/item.js';
import { lazily, oneOf, repeated, repeatedOf, timeLimit, tokenCap, wholeNumber } from './grammar.js';

export function addReports(report: Command): void {
  const load = () => import('./commands/report.js');
  report.command('list').description('every report, the newest first').action(lazily(load, 'list'));
  report
    .command('show')
    .description('print a report')
    .argument('[id]', 'which one (default: the newest)')
    .action(lazily(load, 'show'));
  const loadIssue = () => import('./commands/report-issue.js');
  report
    .command('build')
    .description('write and narrate the report of a calendar day')
    .option('--day <date>', 'a date, or yesterday (default: today, so far)')
    .action(lazily(loadIssue, 'build'));
  report
    .command('publish')
    .description('list, narrate and announce a report that you or another agent wrote')
    .argument('<file>', 'Markdown or text')
    .action(lazily(loadIssue, 'publish'));
  report
    .command('correct')
    .description('put a dated correction on a report, and narrate and announce it again')
    .argument('<id>')
    .argument('<text>')
    .action(lazily(loadIssue, 'correct'));
  report
    .command('export')
    .description('copy every page and narration to a folder')
    .argument('<dir>')
    .action(lazily(load, 'exportTo'));
}

export function addCommissions(commission: Command): void {
  const load = () => import('./commands/commission.js');
  commission
    .command('add')
    .description('order work for the next night')
    .argument('[title]', 'what the work is; makes an item unless --item is given')
    .option('--item <id>', 'the item that it is for')
    .option('--brief <text>', 'what a model is to do')
    .option('--run <command>', 'or the shell command that does the work')
    .option('--seat <name>', 'the seat for a brief (default: the lease’s)')
    .option(
      '--model <name>',
      'the model for a brief (default: the seat’s); of several, the one with the best record',
      repeated,
    )
    .option('--cap <tokens>', 'the most that one attempt may use (default: 300k)', tokenCap)
    .addOption(oneOf('--kind <kind>', 'what it delivers (default: change; without git, document)', COMMISSION_KINDS))
    .option('--check <name-or-command>', 'a check that must pass afterwards (repeatable)', repeated)
    .addOption(
      oneOf('--proof <proof>', 'what a change must show (default: demonstrated; with --run, no-regression)', PROOFS),
    )
    .option('--evidence <path>', 'a file that it must write (repeatable)', repeated)
    .option('--require <text>', 'a phrase that its output must hold (repeatable)', repeated)
    .option('--timeout <duration>', 'the limit on the work, and on each check (default: 30m)', timeLimit)
    .option('--effect <effect>', 'an effect that it needs, such as network (repeatable)', repeatedOf(EFFECTS))
    .option('--after <id>', 'start from this commission’s work, once it has passed (repeatable)', repeated)
    .option('--urgent', 'do not wait for the night')
    .option('--spare', 'run only when a seat has budget that would go unused')
    .action(lazily(() => import('./commands/commission-add.js'), 'add'));
  commission
    .command('submit')
    .description('have the gate judge work that another agent did')
    .requiredOption('--item <id>', 'the item that it is for')
    .requiredOption('--report <file>', 'its report, which is the work itself unless there is a branch')
    .requiredOption('--transcript <file>', 'the agent’s transcript or JSON output')
    .requiredOption('--model <name>', 'the model that is said to have done it')
    .option('--branch <name>', 'the branch that holds its change')
    .option('--check <name-or-command>', 'a check that must pass (repeatable; default: those of autopilot)', repeated)
    .addOption(oneOf('--proof <proof>', 'what a change must show (default: autopilot.proof)', PROOFS))
    .addOption(oneOf('--outcome <outcome>', 'how the agent says that it ended', WORK_OUTCOMES))
    .option('--not-done <text>', 'what it left undone')
    .option('--follow-up <title>', 'further work that it proposes (repeatable)', repeated)
    .option('--require <text>', 'a phrase that its report must hold (repeatable)', repeated)
    .action(lazily(() => import('./commands/commission-submit.js'), 'runSubmit'));
  commission
    .command('list')
    .description('commissions, the oldest first')
    .addOption(oneOf('--state <state>', 'only those in this state', [...COMMISSION_STATES, 'all']))
    .action(lazily(load, 'list'));
  commission
    .command('show')
    .description('its terms, attempts, receipts and verdict')
    .argument('<id>')
    .action(lazily(load, 'show'));
  commission.command('diff').description('what it changed').argument('<id>').action(lazily(load, 'diff'));
  commission
    .command('merge')
    .description('bring a change that passed into your branch, and close its item')
    .argument('<id>')
    .option('--force', 'merge it although it is unverified; this is recorded')
    .action(lazily(load, 'merge'));
  commission
    .command('cancel')
    .description('take it out of line, or stop it')
    .argument('<id>')
    .action(lazily(load, 'cancel'));
  commission
    .command('retry')
    .description('put one that did not pass back in line')
    .argument('<id>')
    .action(lazily(load, 'retry'));
}

export function addItems(item: Command): void {
  const load = () => import('./commands/item.js');
  item
    .command('add')
    .description('add an item that is in no tracker')
    .argument('<title>')
    .option('--priority <n>', '0 (highest) to 4', wholeNumber(0, 4))
    .action(lazily(load, 'add'));
  item
    .command('list')
    .description('open items')
    .addOption(oneOf('--state <state>', 'list these instead', [...ITEM_STATES, 'all']))
    .action(lazily(load, 'list'));
  item.command('show').description('an item and its signals').argument('<id>').action(lazily(load, 'show'));
  item
    .command('note')
    .description('add a note, which counts as movement')
    .argument('<id>')
    .argument('<text>')
    .action(lazily(load, 'note'));
  for (const [name, description] of [
    ['close', 'mark an item as done'],
    ['drop', 'mark an item as not going to be done'],
    ['park', 'set an item aside'],
    ['reopen', 'open an item again'],
  ] as const) {
    item.command(name).description(description).argument('<id>').action(lazily(load, name));
  }
}

export function addJobs(job: Command): void {
  const load = () => import('./commands/job.js');
  const running = () => import('./commands/job-run.js');
  const named = (name: string, description: string) => job.command(name).description(description).argument('<name>');
  job.command('list').description('every job, with its next slot and last run').action(lazily(load, 'list'));
  named('next', 'when it is next due')
    .option('--count <n>', 'how many times (default: 5)', wholeNumber(1, 1000))
    .action(lazily(load, 'next'));
  named('run', 'run it now, and exit with the result of its gates').action(lazily(running, 'run'));
  named('history', 'its slots, the oldest first').action(lazily(load, 'history'));
  named('pause', 'take it off its schedule').action(lazily(load, 'pause'));
  named('resume', 'put it back on its schedule').action(lazily(load, 'resume'));
  named('wrap', 'record and gate a command that something else schedules')
    .argument('<command...>', 'the command, after --')
    .action(lazily(running, 'wrap'));
  job
    .command('import')
    .description('print a crontab as jobs to paste, paused')
    .argument('<crontab>', 'a file, or - for standard input')
    .option('--system', 'each line names a user before its command, as in /etc/crontab')
    .action(lazily(() => import('./commands/job-import.js'), 'importCrontab'));
}

export function addLease(lease: Command): void {
  const load = () => import('./commands/lease.js');
  lease.command('show').description('the current or last generation, and its briefing').action(lazily(load, 'show'));
  lease.command('history').description('every generation, the oldest first').action(lazily(load, 'history'));
  lease
    .command('handoff')
    .description('move the lease to another seat now')
    .option('--to <seat>', 'the successor (default: the one that Steward would choose)')
    .option('--reason <text>', 'why; needed with --to')
    .action(lazily(load, 'handoff'));
}

export function addFindings(finding: Command): void {
  const load = () => import('./commands/finding.js');
  finding
    .command('list')
    .description('open findings, the most pressing first')
    .addOption(oneOf('--detector <detector>', 'only this detector’s', DETECTOR_NAMES))
    .action(lazily(load, 'list'));
  finding
    .command('snooze')
    .description('stop asking about a finding for a while')
    .argument('<id>', 'a finding, or an item')
    .option('--until <time>', 'a date, or a span such as 30d (default: 14d)')
    .option('--for <span>', 'the same')
    .action(lazily(load, 'snooze'));
}

export function addChanges(change: Command): void {
  const load = () => import('./commands/change.js');
  change
    .command('add')
    .description('record a change, to be checked back after 3 and 14 days')
    .argument('<text>', 'what was altered')
    .requiredOption('--intent <text>', 'what it is meant to do')
    .option('--check <name-or-command>', 'a check that passes while it does')
    .action(lazily(load, 'add'));
  change.command('list').description('changes, the oldest first, with their check-backs').action(lazily(load, 'list'));
}
