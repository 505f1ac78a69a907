/** Controls, characters that draw nothing or change the reading order, and spaces that pass for the plain one. */
export const HIDDEN = /((?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800\ufffd])/u;

const NAMES: Record<string, string> = { '\r': 'CR', '\n': 'LF', '\t': 'TAB' };

export function nameOfCharacter(character: string): string {
  return NAMES[character] ?? `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
}

/** Line endings and tabs do not count. */
export function hasHiddenCharacters(text: string): boolean {
  return HIDDEN.test(text.replace(/\t|\r$/g, ''));
}

/** Replaces each character that cannot be seen with its name, as in `<U+202E>`. Line feeds and tabs stay. */
export function withHiddenNamed(text: string): string {
  return text.replace(new RegExp(HIDDEN, 'gu'), (found) =>
    found === '\n' || found === '\t' ? found : `<${nameOfCharacter(found)}>`,
  );
}
