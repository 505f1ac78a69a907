/** The demo's sample project: a small invoicing library, with six weeks of history and a bug in its rounding. */

export interface SampleCommit {
  daysAgo: number;
  message: string;
  files?: Record<string, string>;
  /** Lines added to the end of TODO.md. */
  todo?: string[];
}

export const MONEY_SOURCE = `export function toCents(amount) {
  return Math.floor(amount * 100);
}

export function total(lines, discount = 0) {
  const sum = lines.reduce((cents, line) => cents + line.cents * line.quantity, 0);
  return sum - Math.round(sum * discount);
}
`;

/** The text of a test file for the sample project. */
export function testFile(...tests: string[]): string {
  const imports = `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { toCents, total } from '../src/money.js';`;
  return `${[imports, ...tests].join('\n\n')}\n`;
}

const MONEY_TEST = testFile(
  'const lines = [{ cents: 1250, quantity: 2 }, { cents: 500, quantity: 1 }];',
  "test('a whole amount becomes cents', () => assert.equal(toCents(20), 2000));",
  "test('lines add up', () => assert.equal(total(lines), 3000));",
  "test('a discount comes off the total', () => assert.equal(total(lines, 0.1), 2700));",
);

const REPLACE_SCRIPT = `import { readFileSync, writeFileSync } from 'node:fs';

const [file, from, to] = process.argv.slice(2);
writeFileSync(file, readFileSync(file, 'utf8').replace(from, to));
`;

const CURRENCIES_SCRIPT = `import { readFileSync, writeFileSync } from 'node:fs';

const rows = readFileSync('data/currencies.csv', 'utf8').trim().split('\\n').map((row) => row.split(','));
const entries = rows.map(([code, digits]) => \`  \${code}: \${digits},\\n\`).join('');
writeFileSync('src/currencies.js', \`export const DIGITS = {\\n\${entries}};\\n\`);
`;

const CONFIG = `checks:
  test: node --test
`;

export const HISTORY: readonly SampleCommit[] = [
  {
    daysAgo: 41,
    message: 'Start the invoicing library',
    files: {
      'package.json': '{ "name": "tally", "private": true, "type": "module" }\n',
      'README.md': '# Tally\n\nInvoices, added up. This is the sample project of `steward demo`.\n',
      'src/money.js': MONEY_SOURCE,
      'test/money.test.js': MONEY_TEST,
    },
    todo: [
      '# Things to do',
      '',
      '- [x] Add up the lines of an invoice',
      '- [ ] Export invoices as PDF',
      '- [ ] TAL-7: Accept a percentage discount',
      '- [ ] Send a reminder when an invoice is overdue',
      '- [ ] Try a darker colour for the invoice header 🔽',
    ],
  },
  {
    daysAgo: 26,
    message: 'Generate the currency table from data',
    files: {
      'data/currencies.csv': 'EUR,2\nUSD,2\n',
      'src/currencies.js': 'export const DIGITS = {\n  EUR: 2,\n  USD: 2,\n};\n',
      'tools/currencies.js': CURRENCIES_SCRIPT,
      'tools/replace.js': REPLACE_SCRIPT,
    },
    todo: ['- [ ] Import customers from a spreadsheet', '- [ ] Translate the invoice into French 🔽'],
  },
  {
    daysAgo: 19,
    message: 'Describe discounts in the README\n\nFixes TAL-7',
    files: {
      'README.md':
        '# Tally\n\nInvoices, added up, with an optional discount. This is the sample project of `steward demo`.\n',
    },
  },
  {
    daysAgo: 9,
    message: 'Plan the spring release',
    todo: ['- [ ] Decide whether prices are shown with tax or without', '- [ ] Renew the signing certificate ⏫'],
  },
  {
    daysAgo: 5,
    message: 'Add the yen and the dinar to the currency data',
    files: { 'data/currencies.csv': 'EUR,2\nJPY,0\nKWD,3\nUSD,2\n' },
    todo: ['- [ ] Bring the currency table up to date', '- [ ] Simplify the sum of an invoice'],
  },
  {
    daysAgo: 1,
    message: 'Have Steward look after the project',
    files: { 'steward.yaml': CONFIG },
    todo: [
      '- [ ] Stop losing a cent on some prices ⏫',
      '- [ ] Refuse a negative quantity',
      '- [ ] Write the upgrade guide',
    ],
  },
];

export interface SampleCommission {
  /** The title of an item in TODO.md, or of a new item. */
  title: string;
  kind: 'change' | 'document';
  run: string;
  checks?: string[];
  evidence?: string[];
  requires?: string[];
}

export const COMMISSIONS: readonly SampleCommission[] = [
  {
    title: 'Bring the currency table up to date',
    kind: 'change',
    run: 'node tools/currencies.js',
    checks: ['test'],
    evidence: ['src/currencies.js'],
  },
  {
    title: 'Simplify the sum of an invoice',
    kind: 'change',
    run: `node tools/replace.js src/money.js ' - Math.round(sum * discount)' '' && echo 'Done. All tests pass.'`,
    checks: ['test'],
  },
  {
    title: 'Draft the release notes',
    kind: 'document',
    run: `echo 'Release notes' && git log --format='- %s'`,
    requires: ['currency'],
  },
];
