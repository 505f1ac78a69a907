import { z } from 'zod';

/** Who a commit is by. */
export const Identity = z.object({ name: z.string(), email: z.string() });
export type Identity = z.infer<typeof Identity>;

/** Who Steward commits as if git does not know the author. The first release always did. */
export const STEWARD_IDENTITY: Identity = { name: 'Steward', email: 'steward@localhost' };

/** Reads `Name <name@example.com>`. git refuses a name that is only punctuation. */
export function parseIdentity(text: string): Identity | null {
  const [, name = '', email] = /^([^<>\p{Cc}]{1,200})<([^<>\s@]{1,200}@[^<>\s@]{1,200})>$/u.exec(text.trim()) ?? [];
  return email && /[\p{L}\p{N}]/u.test(name) ? { name: name.trim(), email } : null;
}

export function sayIdentity({ name, email }: Identity): string {
  return `${name} <${email}>`;
}
