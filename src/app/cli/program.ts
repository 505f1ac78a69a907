import { readFileSync } from 'node:fs';
import { Command } from '@commander-js/extra-typings';
import { COMMISSION_KINDS, COMMISSION_STATES } from '../../core/records/commission.js';
import { DETECTOR_NAMES } from '../../core/records/finding.js';
import { ITEM_STATES, SOURCE_FORMATS } from '../../core/records/item.js';
import { lazily, oneOf, repeated, timeLimit, wholeNumber } from './grammar.js';

/** The whole grammar of the CLI. What each command does is in `commands/`. */
export function buildProgram(): Command<[], { C?: string; json?: true; now?: string }> {
  const { version } = JSON.parse(readFileSync(new URL('../../../package.json', import.meta.url), 'utf8'));
  const program = new Command('steward')
    .description(
      'Looks after your workspace overnight.\nNothing is called done without evidence, and nothing goes quiet unseen.',
    )
    .option('-C <dir>', 'the workspace (default: the nearest one upward)')
    .option('--json', 'print one JSON value')
    .option('--now <time>', 'start the calendar at this instant, to replay or try things')
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: () => {} })
    .configureHelp({ showGlobalOptions: true });

  program.commandsGroup('Every day:');
  program
    .command('status')
    .description('health, work, cards and unread reports on one screen')
    .action(
      lazily(
        () => import('./commands/status.js'),
        (m) => m.status,
      ),
    );
  program
    .command('night')
    .description('run one whole night now: work, sweep, report')
    .action(
      lazily(
        () => import('./commands/night.js'),
        (m) => m.runNight,
      ),
    );
  addReports(program.command('report').description('read the reports'));
  addCards(program.command('card').description('see and answer the questions that wait for you'));
  addCommissions(program.command('commission').description('order work for the night, and see how it went'));
  addItems(program.command('item').description('the registry of work'));
  program
    .command('sweep')
    .description('read the sources and look for what has gone quiet')
    .addOption(oneOf('--only <detector>', 'run one detector', DETECTOR_NAMES))
    .action(
      lazily(
        () => import('./commands/sweep.js'),
        (m) => m.runSweep,
      ),
    );
  program
    .command('serve')
    .description('show the reports in a browser')
    .option('--port <n>', 'the port; 0 picks one (default: web.port, or 7777)', wholeNumber(0, 65535))
    .option('--host <host>', 'the address to listen on (default: 127.0.0.1)')
    .action(
      lazily(
        () => import('./commands/serve.js'),
        (m) => m.serve,
      ),
    );

  program.commandsGroup('Setting up:');
  program
    .command('demo')
    .description('build a sample workspace and run a real night in it')
    .argument('[dir]', 'an empty folder, or an earlier demo to replace (default: a temporary folder)')
    .option('--no-serve', 'exit after the night')
    .action(
      lazily(
        () => import('./commands/demo.js'),
        (m) => m.demo,
      ),
    );
  program
    .command('init')
    .description('write steward.yaml and constitution.md from what is here')
    .action(
      lazily(
        () => import('./commands/init.js'),
        (m) => m.init,
      ),
    );
  program
    .command('import')
    .description('read a tracker, and remember it as a source')
    .argument('<path>', 'a file, a folder or a quoted glob')
    .addOption(oneOf('--format <format>', 'its format (default: from its name)', SOURCE_FORMATS))
    .option('--forget', 'stop reading this source; its items stay')
    .action(
      lazily(
        () => import('./commands/import.js'),
        (m) => m.importSource,
      ),
    );

  program.commandsGroup('Looking closer:');
  program
    .command('finding')
    .description('what the detectors found')
    .command('list')
    .description('open findings, the most pressing first')
    .addOption(oneOf('--detector <detector>', 'only this detector’s', DETECTOR_NAMES))
    .action(
      lazily(
        () => import('./commands/finding.js'),
        (m) => m.list,
      ),
    );
  program
    .command('log')
    .description('everything that happened, in order')
    .option('--since <time>', 'a date, a time, or a span such as 12h')
    .option('--follow', 'go on printing events as they happen')
    .action(
      lazily(
        () => import('./commands/log.js'),
        (m) => m.log,
      ),
    );
  program
    .command('lease')
    .description('who is acting as the orchestrator')
    .command('show')
    .description('the current or last generation')
    .action(
      lazily(
        () => import('./commands/lease.js'),
        (m) => m.show,
      ),
    );
  return program.helpCommand(true);
}

function addReports(report: Command): void {
  const load = () => import('./commands/report.js');
  report
    .command('list')
    .description('every report, the newest first')
    .action(lazily(load, (m) => m.list));
  report
    .command('show')
    .description('print a report')
    .argument('[id]', 'which one (default: the newest)')
    .action(lazily(load, (m) => m.show));
}

function addCards(card: Command): void {
  const load = () => import('./commands/card.js');
  card
    .command('list')
    .description('open cards, the most pressing first')
    .option('--all', 'answered and withdrawn cards too')
    .action(lazily(load, (m) => m.list));
  card
    .command('show')
    .description('a card with all its rows')
    .argument('<id>')
    .action(lazily(load, (m) => m.show));
  card
    .command('answer')
    .description('answer a card')
    .argument('<id>')
    .argument('<choice>', 'one of its options, or your own words')
    .option('--note <text>', 'a note to keep with the answer')
    .option('--except <item>', 'leave this row as it is (repeatable)', repeated)
    .action(lazily(load, (m) => m.answer));
}

function addCommissions(commission: Command): void {
  const load = () => import('./commands/commission.js');
  commission
    .command('add')
    .description('order work for the next night')
    .argument('[title]', 'what the work is; makes an item unless --item is given')
    .option('--item <id>', 'the item that it is for')
    .requiredOption('--run <command>', 'the shell command that does the work, in a checkout of its own')
    .addOption(oneOf('--kind <kind>', 'what it delivers (default: change; without git, document)', COMMISSION_KINDS))
    .option('--check <name-or-command>', 'a check that must pass afterwards (repeatable)', repeated)
    .option('--evidence <path>', 'a file that it must write (repeatable)', repeated)
    .option('--require <text>', 'a phrase that its output must hold (repeatable)', repeated)
    .option('--timeout <duration>', 'the limit on the command, and on each check (default: 30m)', timeLimit)
    .action(lazily(load, (m) => m.add));
  commission
    .command('list')
    .description('commissions, the oldest first')
    .addOption(oneOf('--state <state>', 'only those in this state', [...COMMISSION_STATES, 'all']))
    .action(lazily(load, (m) => m.list));
  commission
    .command('show')
    .description('its terms, attempts, receipts and verdict')
    .argument('<id>')
    .action(lazily(load, (m) => m.show));
  commission
    .command('diff')
    .description('what it changed')
    .argument('<id>')
    .action(lazily(load, (m) => m.diff));
}

function addItems(item: Command): void {
  const load = () => import('./commands/item.js');
  item
    .command('add')
    .description('add an item that is in no tracker')
    .argument('<title>')
    .option('--priority <n>', '0 (highest) to 4', wholeNumber(0, 4))
    .action(lazily(load, (m) => m.add));
  item
    .command('list')
    .description('open items')
    .addOption(oneOf('--state <state>', 'list these instead', [...ITEM_STATES, 'all']))
    .action(lazily(load, (m) => m.list));
  item
    .command('show')
    .description('an item and its signals')
    .argument('<id>')
    .action(lazily(load, (m) => m.show));
  item
    .command('note')
    .description('add a note, which counts as movement')
    .argument('<id>')
    .argument('<text>')
    .action(lazily(load, (m) => m.note));
  for (const [name, to, description] of [
    ['close', 'done', 'mark an item as done'],
    ['drop', 'dropped', 'mark an item as not going to be done'],
    ['park', 'parked', 'set an item aside'],
    ['reopen', 'open', 'open an item again'],
  ] as const) {
    item
      .command(name)
      .description(description)
      .argument('<id>')
      .action(lazily(load, (m) => m.moveTo(to)));
  }
}
