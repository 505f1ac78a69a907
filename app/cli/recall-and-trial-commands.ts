import type { Command } from '@commander-js/extra-typings';
import { lazyAction } from './lazy-action.js';
import { wholeNumber } from './option-parsers.js';

/** Defines `recall`, `context` and `trial`. */
export function addRecallAndTrialCommands(program: Pick<Command, 'command'>): void {
  const load = () => import('./commands/recall.js');
  program
    .command('recall')
    .description('search items, rulings, reports and the models’ archived turns')
    .argument('<query...>', 'any words')
    .option('--limit <n>', 'how many hits (default: 10)', wholeNumber(1, 1000))
    .option('--open', 'print the hit that has this id, whole')
    // A query may begin with a dash.
    .allowUnknownOption()
    .action(lazyAction(load, 'search'));
  program
    .command('context')
    .description('what bears on a path: instructions, rulings, checks, git and items')
    .argument('[path]', 'a file or folder (default: the workspace)')
    .option('--bytes <n>', 'the most to give (default: 24000)', wholeNumber(200, 1_000_000))
    .action(lazyAction(load, 'context'));

  const trial = program.command('trial').description('test a prediction on two or more models, prompts or runners');
  const loadTrial = () => import('./commands/trial.js');
  trial
    .command('add')
    .description('register a trial, and commission its cells')
    .argument('<file>', 'its plan, in YAML')
    .action(lazyAction(loadTrial, 'add'));
  trial.command('list').description('trials, the oldest first').action(lazyAction(loadTrial, 'list'));
  trial
    .command('show')
    .description('its prediction, its cells and what they show')
    .argument('<id>', 'or its name')
    .action(lazyAction(loadTrial, 'show'));
  trial
    .command('correct')
    .description('append a dated correction')
    .argument('<id>')
    .argument('<text>')
    .option('--void <commission>', 'a cell that is not to count')
    .action(lazyAction(loadTrial, 'correct'));
}
