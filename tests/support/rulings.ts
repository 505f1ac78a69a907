import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { awaitsRatification } from '../../constitution/in-force.js';
import { STARTER_CONSTITUTION } from '../../constitution/starter.js';
import { addRuling } from '../../decisions/add-ruling.js';
import { recordAnswer } from '../../decisions/answer.js';
import { ask } from '../../decisions/ask.js';
import { rowFor } from '../../decisions/cards.js';
import { ratifyClause } from '../../decisions/ratify.js';
import { readConstitution } from '../../decisions/read-constitution.js';
import { MAIN } from './cli.js';
import { folder, write } from './files.js';
import { events } from './session.js';

export function answer({ store }, card, choice, note = null) {
  return recordAnswer(store, card, { choice, note, except: [], channel: 'cli' }).ruling;
}

export function addAuthorRuling({ store }, text, terms = {}) {
  return addRuling(store, { text, item: null, topic: null, probe: null, supersedes: null, ...terms });
}

/** Asks a question, as `card ask` does. */
export function askQuestion({ store }, question, { item = null, ...overrides } = {}) {
  const rows = item ? [rowFor(store, { item, title: item }, '')] : [];
  const defaults = { about: item, topic: null, origin: 'cli', why: '', options: [], rows, blocks: [], reopens: null };
  return ask(store, { ...defaults, question, ...overrides });
}

export const clause = (title, block) => `\n## ${title}\n\nFor good reasons.\n\n\`\`\`effects\n${block}\n\`\`\`\n`;

/** Writes the starter constitution followed by these clauses, and ratifies every clause that is waiting. */
export function ratifyClauses({ store, root }, ...clauses) {
  write(root, { 'constitution.md': STARTER_CONSTITUTION + clauses.join('') });
  for (const clause of readConstitution(store, root).clauses.filter(awaitsRatification)) ratifyClause(store, clause);
}

/** An environment in which the CLI kills itself just after, or just before, it commits the next event of this type. */
export function killedAt(session, type, when = 'after') {
  const hook = `
    import Database from '${pathToFileURL(createRequire(MAIN).resolve('better-sqlite3'))}';
    const { transaction } = Database.prototype;
    Database.prototype.transaction = function (change) {
      const strike = (when, result) => {
        const isDue = when === '${when}' && this.prepare("SELECT 1 FROM events WHERE id > ${events(session).length} AND type = '${type}'").get();
        return isDue ? process.kill(process.pid, 'SIGKILL') : result;
      };
      return { immediate: () => strike('after', transaction.call(this, () => strike('before', change())).immediate()) };
    };`;
  return { NODE_OPTIONS: `--import ${folder({ 'kill.mjs': hook })}/kill.mjs` };
}
