import { parse } from 'yaml';
import { z } from 'zod';
import { messageOf } from '../core/errors.js';
import { COMMISSION_KINDS } from '../core/records/commission.js';
import { EFFECTS } from '../core/records/effect.js';
import { ANY_WORK, type Provision, PURPOSES } from '../core/records/rule.js';
import { clip, oneLine } from '../core/text/text.js';
import { listOf } from '../core/text/words.js';

const KEYS = ['allow', 'deny', 'kinds', 'jobs', 'hosts', 'for'] as const;
const SYNONYMS = new Map(
  Object.entries({
    allows: 'allow',
    grant: 'allow',
    grants: 'allow',
    denies: 'deny',
    kind: 'kinds',
    job: 'jobs',
    host: 'hosts',
  }),
);

const Names = z
  .union([z.string().transform((names) => names.split(/[\s,;]+/).filter(Boolean)), z.array(z.coerce.string())])
  .nullable();

/** Matches a line that allows or denies an effect. Outside a block, such a line looks enforced but is not. */
export const PROVISION_LINE = new RegExp(
  `^[\\s>*-]*(allows?|grants?|deny|denies)\\s*:[\\s[-]*(${EFFECTS.join('|')})(?![\\w ]*\\w)`,
  'im',
);

/** Reads a clause's `effects` block. The message of an error that it throws is part of a sentence about the block. */
export function readBlock(source: string): Provision[] {
  const block = entriesOf(source);
  const [allow = [], deny = [], kinds = [], jobs = [], hosts = [], purposes = []] = KEYS.map((key) => block.get(key));
  const conflict = allow.find((effect) => deny.includes(effect));
  if (conflict) throw new Error(`it both allows and denies ${conflict}`);
  if (allow.length + deny.length === 0) throw new Error('it neither allows nor denies anything');
  if (hosts.length > 0 && [...allow, ...deny].some((effect) => effect !== 'network'))
    throw new Error('"hosts" is only for the effect network');
  const badHost = hosts.find((host) => !/^(\*\.)?[a-z\d_-]+(\.[a-z\d_-]+)*$/.test(host));
  if (badHost) throw new Error(`"${clip(badHost, 60)}" is not a host name, such as docs.rs or "*.python.org"`);
  const [purpose] = purposes.map((name) => oneOf(name, PURPOSES, 'purpose'));
  if (purpose && ![...allow, ...deny].includes('remote.write'))
    throw new Error(`"for: ${purpose}" needs the effect remote.write`);

  const scope = {
    ...ANY_WORK,
    kinds: kinds.map((kind) => oneOf(kind, COMMISSION_KINDS, 'kind')),
    jobs,
    hosts,
    ...(purpose && { purpose }),
  };
  return [
    ...allow.map((name): Provision => ({ ...scope, decision: 'allow', effect: oneOf(name, EFFECTS, 'effect') })),
    ...deny.map((name): Provision => ({ ...scope, decision: 'deny', effect: oneOf(name, EFFECTS, 'effect') })),
  ];
}

function entriesOf(source: string): Map<string, string[]> {
  let value: unknown;
  try {
    value = parse(source.replaceAll('\u00a0', ' '), { logLevel: 'error', prettyErrors: false });
  } catch (error) {
    throw new Error(
      /alias/i.test(messageOf(error))
        ? 'put quotes around a name that begins with *'
        : `it is not YAML (${oneLine(messageOf(error))})`,
    );
  }
  const { data } = z.record(z.string(), Names).safeParse(value);
  if (!data) throw new Error('it must be lines such as "allow: [network]"');

  const entries = new Map<string, string[]>();
  for (const [writtenKey, names] of Object.entries(data)) {
    const key = oneOf(SYNONYMS.get(writtenKey.toLowerCase()) ?? writtenKey.toLowerCase(), KEYS, 'key');
    // An empty scope would cover everything.
    if (!names?.length && key !== 'allow' && key !== 'deny') throw new Error(`"${key}" names nothing`);
    entries.set(key, [
      ...(entries.get(key) ?? []),
      ...(names ?? []).map((name) => (key === 'jobs' ? name : name.toLowerCase())),
    ]);
  }
  return entries;
}

function oneOf<Name extends string>(name: string, choices: readonly Name[], noun: string): Name {
  const found = choices.find((candidate) => candidate === name);
  if (found) return found;
  throw new Error(`there is no ${noun} "${clip(name, 40)}". There are ${listOf(choices)}`);
}
