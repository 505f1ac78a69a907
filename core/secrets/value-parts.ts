import { isPlainSetting, type Secrecy, secrecyOf } from './classify.js';

const PASSWORD_IN_ADDRESS = /^\w[\w+.-]*:\/\/[^:/@\s]*:(\S+)@/;
/** As in a connection string, a query, a command's options or JSON. */
const INNER_ASSIGNMENT = /(?<!\w)(\w+)(?:=|": ?")([^\s"'&;,]+)/g;
const SHELL_DEFAULT = /^\$\{\w+:?[-=](.+)\}$/;
const LONG_RUN = /[A-Za-z\d]{16,}/g;

export interface SecretPart {
  value: string;
  secrecy: 'secret' | 'likely';
}

/** The secrets within a variable's value, which a program may print without the rest of it. */
export function secretPartsOf(name: string, value: string): SecretPart[] {
  const named: [name: string, part: string][] = [
    ['PASSWORD', PASSWORD_IN_ADDRESS.exec(value)?.[1] ?? ''],
    [name, SHELL_DEFAULT.exec(value)?.[1] ?? ''],
    ...[...value.matchAll(INNER_ASSIGNMENT)].map(([, inner = '', part = '']): [string, string] => [inner, part]),
  ];
  const runs = isPlainSetting(name) ? [] : (value.match(LONG_RUN) ?? []);
  return [
    ...named.flatMap(([partName, part]) => partIf(secrecyOf(partName, part), part)),
    ...runs.filter((run) => /\d/.test(run) && /\D/.test(run)).flatMap((run) => partIf('likely', run)),
  ].filter((part) => part.value !== value);
}

function partIf(secrecy: Secrecy, value: string): SecretPart[] {
  return secrecy === 'secret' || secrecy === 'likely' ? [{ value, secrecy }] : [];
}
