import { type Rule, spelt } from './rule.js';

const RECORDS = 'item|card|commission|report|ruling|finding|change|mandate|attempt|generation';
const EXTENSIONS: Record<string, string> = { json: 'jason', jsonl: 'jason L', yaml: 'yammel', txt: 'text' };

/** Nobody takes in a whole hash by ear. Its start is enough to find it on the page. */
const sayHash = (hash: string): string => spelt(hash.slice(0, 4));

function sayPath(path: string): string {
  const steps = path.split('/').filter((step) => !/^(?:\.{0,2}|~)$/.test(step));
  return steps.length > 3 ? `${steps.at(-1)} in ${steps.at(-2)}` : steps.join(' slash ');
}

/** Links, ids and paths. They go first, since they hold what would pass for a date or a quantity. */
export const REFERENCES: Rule[] = [
  [
    /\b(?:https?:\/\/(?:[^\s/@]*@)?(?:www\.)?|www\.)([\w-]+(?:\.[\w-]+)*)(?:\S*[^\s.,;:!?)])?/gi,
    (_, host) => `a link to ${host}`,
  ],
  [/\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/gi, sayHash],
  [/\b(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,64}\b/g, sayHash],
  [
    new RegExp(`\\b(${RECORDS})-(\\d+)(?:\\.(\\d+))?`, 'gi'),
    (_, noun, number, attempt) => `${noun} ${number}${attempt ? `, attempt ${attempt}` : ''}`,
  ],
  [/(?:\bnumber )?#(\d+)/g, (_, number) => `number ${number}`],
  [/(?<![\w./~-])(?:~|\.{0,2})(?:\/[\w.-]*\w)+\/?/g, sayPath],
  [/(?<![\w./-])[\w.-]+(?:\/[\w.-]+)*\/[\w-][\w.-]*\.[a-z]\w{0,5}\b/g, sayPath],
  [/(\.[a-z]{1,5}):(\d+)(?::\d+)?\b/g, (_, extension, line) => `${extension}, line ${line}`],
];

/** Abbreviations, file names and identifiers. They go after quantities, whose units they would break up. */
export const NAMES: Rule[] = [
  [/\be\.g\.,?/gi, () => 'for example,'],
  [/\bi\.e\.,?/gi, () => 'that is,'],
  [/\betc(?:\.(?!$)|(?=[.,)]|$))/g, () => 'et cetera'],
  [/\bvs\b\.?/g, () => 'versus'],
  [/\bapprox\./g, () => 'about'],
  [/\bn\/a\b/gi, () => 'not applicable'],
  [/\bTODO\b/g, () => 'to do'],
  [/\bREADME\b/g, () => 'read me'],
  [/\.(jsonl?|yaml|txt)\b/g, (_, extension = '') => ` dot ${EXTENSIONS[extension]}`],
  [/\.(md|[jt]sx?|py|rs|sh|db|csv|yml|html|pdf)\b/g, (_, extension = '') => ` dot ${spelt(extension)}`],
  [/(?<=\w{2})\.(?=[a-z]{2})|(?<=^|\s)\.(?=[a-z])/g, () => ' dot '],
  [/(?<=[a-z]{2})(?=[A-Z][a-z])/g, () => ' '],
];
