/** Defines the subcommands of `report`, `commission`, `item`, `job`, `lease`, `finding` and `change`. */

import type { Command } from '@commander-js/extra-typings';
import { WORK_OUTCOMES } from '../../core/records/account.js';
import { COMMISSION_KINDS, COMMISSION_STATES, PROOFS } from '../../core/records/commission.js';
import { EFFECTS } from '../../core/records/effect.js';
import { DETECTOR_NAMES } from '../../core/records/finding.js';
import { ITEM_STATES } from '../../core/records/item.js';
import { lazyAction } from './lazy-action.js';
import { choiceOption, collect, collectChoices, parseTimeLimit, parseTokenCap, wholeNumber } from './option-parsers.js';

export function addReportCommands(report: Command): void {
  const load = () => import('./commands/report.js');
  report.command('list').description('every report, the newest first').action(lazyAction(load, 'list'));
  report
    .command('show')
    .description('print a report')
    .argument('[id]', 'which one (default: the newest)')
    .option('--details', 'print what was examined and skipped instead')
    .action(lazyAction(load, 'show'));
  const loadPublish = () => import('./commands/report-publish.js');
  report
    .command('build')
    .description('write and narrate the report of a calendar day')
    .option('--day <date>', 'a date, or yesterday (default: today, so far)')
    .action(lazyAction(loadPublish, 'build'));
  report
    .command('publish')
    .description('list, narrate and announce a report that you or another agent wrote')
    .argument('<file>', 'Markdown or text')
    .action(lazyAction(loadPublish, 'publish'));
  report
    .command('correct')
    .description('put a dated correction on a report, and narrate and announce it again')
    .argument('<id>')
    .argument('<text>')
    .action(lazyAction(loadPublish, 'correct'));
  report
    .command('export')
    .description('copy every page and narration to a folder')
    .argument('<dir>')
    .action(lazyAction(load, 'exportTo'));
}

export function addCommissionCommands(commission: Command): void {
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
      collect,
    )
    .option('--blind <seats>', 'do an audit on two seats, as in a,b; neither sees the other’s work', collect)
    .option('--cap <tokens>', 'the most that one attempt may use (default: its seat’s cap, or 300k)', parseTokenCap)
    .addOption(
      choiceOption('--kind <kind>', 'what it delivers (default: change; without git, document)', COMMISSION_KINDS),
    )
    .option('--check <name-or-command>', 'a check that must pass afterwards (repeatable)', collect)
    .addOption(
      choiceOption(
        '--proof <proof>',
        'what a change must show (default: demonstrated; with --run, no-regression)',
        PROOFS,
      ),
    )
    .option('--evidence <path>', 'a file that it must write (repeatable)', collect)
    .option('--require <text>', 'a phrase that its output must hold (repeatable)', collect)
    .option('--timeout <duration>', 'the limit on the work, and on each check (default: 30m)', parseTimeLimit)
    .option('--effect <effect>', 'an effect that it needs, such as network (repeatable)', collectChoices(EFFECTS))
    .option('--base <branch>', 'the branch to start from and merge into (default: the workspace’s base)')
    .option('--after <id>', 'start from this commission’s work, once it has passed (repeatable)', collect)
    .option('--urgent', 'do not wait for the night')
    .option('--spare', 'run only when a seat has budget that would go unused')
    .action(lazyAction(() => import('./commands/commission-add.js'), 'add'));
  commission
    .command('submit')
    .description('have the gate judge work that another agent did')
    .requiredOption('--item <id>', 'the item that it is for')
    .requiredOption('--report <file>', 'its report, which is the work itself unless there is a branch')
    .requiredOption('--transcript <file>', 'the agent’s transcript or JSON output')
    .requiredOption('--model <name>', 'the model that is said to have done it')
    .option('--branch <name>', 'the branch that holds its change')
    .option('--base <branch>', 'the branch that the change is for (default: the workspace’s base)')
    .option('--check <name-or-command>', 'a check that must pass (repeatable; default: those of autopilot)', collect)
    .addOption(choiceOption('--proof <proof>', 'what a change must show (default: autopilot.proof)', PROOFS))
    .addOption(choiceOption('--outcome <outcome>', 'how the agent says that it ended', WORK_OUTCOMES))
    .option('--not-done <text>', 'what it left undone')
    .option('--follow-up <title>', 'further work that it proposes (repeatable)', collect)
    .option('--require <text>', 'a phrase that its report must hold (repeatable)', collect)
    .action(lazyAction(() => import('./commands/commission-submit.js'), 'runSubmit'));
  commission
    .command('list')
    .description('commissions, the oldest first')
    .addOption(choiceOption('--state <state>', 'only those in this state', [...COMMISSION_STATES, 'all']))
    .action(lazyAction(load, 'list'));
  commission
    .command('show')
    .description('its terms, attempts, receipts and verdict')
    .argument('<id>')
    .action(lazyAction(load, 'show'));
  commission.command('diff').description('what it changed').argument('<id>').action(lazyAction(load, 'diff'));
  commission
    .command('merge')
    .description('bring changes that passed into your branch, and close their items')
    .argument('<id...>', 'several are merged in this order, and checked together')
    .option('--force', 'merge it although it is unverified; this is recorded')
    .option('--commit <commit>', 'refuse if anything but this commit would land (once for each id)', collect)
    .action(lazyAction(() => import('./commands/commission-merge.js'), 'merge'));
  commission
    .command('publish')
    .description('push its branch, and open or update its pull request')
    .argument('<id>')
    .option('--force', 'although it is unverified, or takes unpublished work with it; this is recorded')
    .option('--unsigned', 'without your signature, if signing fails')
    .option('--commit <commit>', 'refuse if anything but this commit would be pushed')
    .action(lazyAction(() => import('./commands/commission-publish.js'), 'publish'));
  commission
    .command('cancel')
    .description('take it out of line, or stop it')
    .argument('<id>')
    .action(lazyAction(load, 'cancel'));
  commission
    .command('revise')
    .description('send its work back, for another attempt that starts from it')
    .argument('<id>')
    .option('--note <text>', 'what a model is to change')
    .option('--run <command>', 'a command that makes the change')
    .option('--undo', 'go back to the work as it was before it was revised')
    .action(lazyAction(() => import('./commands/commission-revise.js'), 'revise'));
  commission
    .command('recheck')
    .description('judge its branch as it now stands, with your own commits')
    .argument('<id>')
    .action(lazyAction(() => import('./commands/commission-recheck.js'), 'recheck'));
  commission
    .command('retry')
    .description('put one that did not pass back in line')
    .argument('<id>')
    .action(lazyAction(load, 'retry'));
}

export function addItemCommands(item: Command): void {
  const load = () => import('./commands/item.js');
  item
    .command('add')
    .description('add an item that is in no tracker')
    .argument('<title>')
    .option('--text <text>', 'what it is about, at more length')
    .option('--priority <n>', '0 (highest) to 4', wholeNumber(0, 4))
    .action(lazyAction(load, 'add'));
  item
    .command('list')
    .description('open items')
    .addOption(choiceOption('--state <state>', 'list these instead', [...ITEM_STATES, 'all']))
    .action(lazyAction(load, 'list'));
  item.command('show').description('an item and its signals').argument('<id>').action(lazyAction(load, 'show'));
  item
    .command('note')
    .description('add a note, which counts as movement')
    .argument('<id>')
    .argument('<text>')
    .action(lazyAction(load, 'note'));
  item
    .command('plan')
    .description('have a model propose steps for an item, which you accept on a card')
    .argument('<id>')
    .option('--note <text>', 'what the plan should take into account')
    .option('--seat <name>', 'the seat for the plan and its steps')
    .option('--model <name>', 'the model for the plan and its steps')
    .option('--cap <tokens>', 'the most that one attempt may use', parseTokenCap)
    .option('--check <name-or-command>', 'a check that each step must pass (repeatable)', collect)
    .addOption(choiceOption('--proof <proof>', 'what each step must show', PROOFS))
    .option('--timeout <duration>', 'the limit on each attempt, and on each check', parseTimeLimit)
    .option('--effect <effect>', 'an effect that the steps need, such as network (repeatable)', collectChoices(EFFECTS))
    .option('--base <branch>', 'the branch that the steps start from and are merged into')
    .option('--urgent', 'do not wait for the night to make the plan')
    .addHelpText('after', '\nThe defaults are those of the item’s last commission to a model, or else autopilot’s.')
    .action(lazyAction(() => import('./commands/item-plan.js'), 'plan'));
  for (const [name, description] of [
    ['close', 'mark an item as done'],
    ['drop', 'mark an item as not going to be done'],
    ['park', 'set an item aside'],
    ['reopen', 'open an item again'],
  ] as const) {
    item.command(name).description(description).argument('<id>').action(lazyAction(load, name));
  }
}

export function addJobCommands(job: Command): void {
  const load = () => import('./commands/job.js');
  const loadRun = () => import('./commands/job-run.js');
  const commandWithName = (name: string, description: string) =>
    job.command(name).description(description).argument('<name>');
  job.command('list').description('every job, with its next slot and last run').action(lazyAction(load, 'list'));
  commandWithName('next', 'when it is next due')
    .option('--count <n>', 'how many times (default: 5)', wholeNumber(1, 1000))
    .action(lazyAction(load, 'next'));
  commandWithName('run', 'run it now, and exit with the result of its gates').action(lazyAction(loadRun, 'run'));
  commandWithName('history', 'its slots, the oldest first').action(lazyAction(load, 'history'));
  commandWithName('pause', 'take it off its schedule').action(lazyAction(load, 'pause'));
  commandWithName('resume', 'put it back on its schedule').action(lazyAction(load, 'resume'));
  commandWithName('wrap', 'record and gate a command that something else schedules')
    .argument('<command...>', 'the command, after --')
    .action(lazyAction(loadRun, 'wrap'));
  job
    .command('import')
    .description('print a crontab as jobs to paste, paused')
    .argument('<crontab>', 'a file, or - for standard input')
    .option('--system', 'each line names a user before its command, as in /etc/crontab')
    .action(lazyAction(() => import('./commands/job-import.js'), 'importCrontab'));
}

export function addLeaseCommands(lease: Command): void {
  const load = () => import('./commands/lease.js');
  lease
    .command('show')
    .description('the current or last generation, and its briefing')
    .action(lazyAction(load, 'show'));
  lease.command('history').description('every generation, the oldest first').action(lazyAction(load, 'history'));
  lease
    .command('handoff')
    .description('move the lease to another seat now')
    .option('--to <seat>', 'the successor (default: the one that Steward would choose)')
    .option('--reason <text>', 'why; needed with --to')
    .action(lazyAction(load, 'handoff'));
}

export function addFindingCommands(finding: Command): void {
  const load = () => import('./commands/finding.js');
  finding
    .command('list')
    .description('open findings, the most pressing first')
    .addOption(choiceOption('--detector <detector>', 'only this detector’s', DETECTOR_NAMES))
    .action(lazyAction(load, 'list'));
  finding
    .command('snooze')
    .description('stop asking about a finding for a while')
    .argument('<id>', 'a finding, or an item')
    .option('--until <time>', 'a date, or a span such as 30d (default: 14d)')
    .option('--for <span>', 'the same')
    .action(lazyAction(load, 'snooze'));
}

export function addChangeCommands(change: Command): void {
  const load = () => import('./commands/change.js');
  change
    .command('add')
    .description('record a change, to be checked back after 3 and 14 days')
    .argument('<text>', 'what was altered')
    .requiredOption('--intent <text>', 'what it is meant to do')
    .option('--check <name-or-command>', 'a check that passes while it does')
    .action(lazyAction(load, 'add'));
  change
    .command('list')
    .description('changes, the oldest first, with their check-backs')
    .action(lazyAction(load, 'list'));
}
