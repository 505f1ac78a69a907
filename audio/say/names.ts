import { COMMIT_RULES } from './commits.js';
import { type Rule, spellOut } from './rule.js';

const ID_PREFIXES = 'item|card|commission|report|ruling|finding|change|mandate|attempt|generation';
const SPOKEN_EXTENSIONS: Record<string, string> = { json: 'jason', jsonl: 'jason L', yaml: 'yammel', txt: 'text' };

function sayPath(path: string): string {
  const segments = path.split('/').filter((segment) => !/^(?:\.{0,2}|~)$/.test(segment));
  return segments.length > 3 ? `${segments.at(-1)} in ${segments.at(-2)}` : segments.join(' slash ');
}

/** Links, ids and paths. These rules run first, because parts of a reference can look like a date or a quantity. */
export const REFERENCE_RULES: Rule[] = [
  [
    /\b(?:https?:\/\/(?:[^\s/@]*@)?(?:www\.)?|www\.)([\w-]+(?:\.[\w-]+)*)(?:\S*[^\s.,;:!?)])?/gi,
    (_, host) => `a link to ${host}`,
  ],
  ...COMMIT_RULES,
  [
    new RegExp(`\\b(${ID_PREFIXES})-(\\d+)(?:\\.(\\d+))?`, 'gi'),
    (_, noun, number, attempt) => `${noun} ${number}${attempt ? `, attempt ${attempt}` : ''}`,
  ],
  [/(?:\bnumber )?#(\d+)/g, (_, number) => `number ${number}`],
  [/(?<![\w./~%)-])(?:~|\.{0,2})(?:\/[\w.-]*\w)+\/?/g, sayPath],
  [/(?<![\w./-])[\w.-]+(?:\/[\w.-]+)*\/[\w-][\w.-]*\.[a-z]\w{0,5}\b/g, sayPath],
  [/(\.[a-z]{1,5}):(\d+)(?::\d+)?\b/g, (_, extension, line) => `${extension}, line ${line}`],
];

/**
 * Abbreviations, file names and identifiers. These rules run after the quantity rules, because they would split units.
 */
export const NAME_RULES: Rule[] = [
  [/\be\.g\.,?/gi, () => 'for example,'],
  [/\bi\.e\.,?/gi, () => 'that is,'],
  [/\betc(?:\.(?!$)|(?=[.,)]|$))/g, () => 'et cetera'],
  [/\bvs\b\.?/g, () => 'versus'],
  [/\bapprox\./g, () => 'about'],
  [/\bn\/a\b/gi, () => 'not applicable'],
  [/\bw\/o\b/gi, () => 'without'],
  [/\bw\/(?= )/gi, () => 'with'],
  [/\bTODO\b/g, () => 'to do'],
  [/\bREADME\b/g, () => 'read me'],
  [/\.(jsonl?|yaml|txt)\b/g, (_, extension = '') => ` dot ${SPOKEN_EXTENSIONS[extension]}`],
  [/\.(md|[jt]sx?|py|rs|sh|db|csv|yml|html|pdf)\b/g, (_, extension = '') => ` dot ${spellOut(extension)}`],
  [/(?<=\w{2})\.(?=[a-z]{2})|(?<=^|\s)\.(?=[a-z])/g, () => ' dot '],
  [/(?<=[a-z]{2})(?=[A-Z][a-z])|(?<=[a-z]{4})(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})/g, () => ' '],
];
