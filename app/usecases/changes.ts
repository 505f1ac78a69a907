import { StewardError } from '../../core/errors.js';
import { checkNoteSize } from '../../core/limits.js';
import type { Change } from '../../core/records/change.js';
import { addChange, getChange, listChanges } from '../../store/changes.js';
import { redactInput } from '../../store/redact.js';
import type { Session } from '../session.js';

/** Records something that the author altered on purpose, to be checked back. */
export function add(session: Session, text: string, intent: string, check: string | null): Change {
  for (const [label, value] of Object.entries({ 'The change': text, '--intent': intent, '--check': check })) {
    if (value?.trim() === '') throw new StewardError('usage', `${label} is empty.`);
    checkNoteSize(label, value);
  }
  const { store } = session.write();
  const stated = redactInput(store, { text: text.trim(), intent: intent.trim() });
  return getChange(store, addChange(store, stated.text, stated.intent, { kind: 'stated', check }));
}

/** The oldest first. */
export function list(session: Session): Change[] {
  return listChanges(session.read().store);
}
