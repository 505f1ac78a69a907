import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readClauses } from '../constitution/clauses.js';
import type { ClauseStatus } from '../constitution/in-force.js';
import { awaitsRatification, clausesInForce, compareClauses } from '../constitution/in-force.js';
import { messageOf } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { clip, readText } from '../core/text/text.js';
import { capitalize, numberInWords, someOf } from '../core/text/words.js';
import { CONSTITUTION_FILE } from '../core/workspace.js';
import { listRatifications } from '../store/ratifications.js';
import type { Store } from '../store/store.js';

export interface Constitution {
  clauses: ClauseStatus[];
  /**
   * Why the file could not be read. In that case pending amendments are unknown, and the clauses in force stay in
   * force.
   */
  fault: string | null;
}

/** The clauses in force, compared with what the file says now. */
export function readConstitution(store: Store, root: string): Constitution {
  const inForce = clausesInForce(listRatifications(store));
  const name = readdirSync(root)
    .sort()
    .findLast((file) => file.toLowerCase() === CONSTITUTION_FILE);
  try {
    const text = name ? readText(join(root, name), name, LIMITS.constitutionBytes, 'bad-file') : '';
    return { clauses: compareClauses(inForce, readClauses(text)), fault: null };
  } catch (error) {
    const unchanged = inForce.map((clause) => ({ ...clause, fault: null }));
    return { clauses: compareClauses(inForce, unchanged), fault: messageOf(error) };
  }
}

/** Describes the pending amendments, for `status` and the report. Empty when the file matches what is in force. */
export function sayPendingAmendments({ clauses, fault }: Constitution): string {
  if (fault) return `${fault} What you ratified stays in force.`;
  const titles = clauses.filter(awaitsRatification).map(({ title }) => `“${clip(title, 60)}”`);
  if (titles.length === 0) return '';
  const subject =
    titles.length === 1 ? 'An amendment is' : `${capitalize(numberInWords(titles.length))} amendments are`;
  return `${subject} waiting to be ratified: ${someOf(titles, 3)}.`;
}

export interface ConstitutionDetails extends Constitution {
  /**
   * A message about the edits that wait to be ratified, or about why the file cannot be read. Empty if the file matches
   * the clauses in force.
   */
  waiting: string;
}

export function constitutionDetails(store: Store): ConstitutionDetails {
  const found = readConstitution(store, store.workspace.root);
  return { ...found, waiting: sayPendingAmendments(found) };
}
