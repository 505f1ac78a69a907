/** The demo's sample project: a small invoicing library, with six weeks of history and a bug in its rounding. */

export interface SampleCommit {
  daysAgo: number;
  message: string;
  files?: Record<string, string>;
  /** Lines added to the end of TODO.md. */
  todo?: string[];
}

const MONEY = `export function toCents(amount) {
  return Math.floor(amount * 100);
}

export function total(lines, discount = 0) {
  const sum = lines.reduce((cents, line) => cents + line.cents * line.quantity, 0);
  return sum - Math.round(sum * discount);
}
`;

const EXPECT = `export function expectEqual(what, actual, expected) {
  const same = actual === expected;
  console.log(same ? \`ok      \${what}\` : \`FAILED  \${what}: expected \${expected}, got \${actual}\`);
  if (!same) process.exitCode = 1;
}
`;

const TOTALS_TEST = `import { total } from '../src/money.js';
import { expectEqual } from './expect.js';

const lines = [{ cents: 1250, quantity: 2 }, { cents: 500, quantity: 1 }];
expectEqual('lines add up', total(lines), 3000);
expectEqual('a discount comes off the total', total(lines, 0.1), 2700);
`;

const ROUNDING_TEST = `import { toCents } from '../src/money.js';
import { expectEqual } from './expect.js';

expectEqual('a whole amount', toCents(20), 2000);
expectEqual('19.99 keeps its last cent', toCents(19.99), 1999);
`;

const REPLACE = `import { readFileSync, writeFileSync } from 'node:fs';

const [file, from, to] = process.argv.slice(2);
writeFileSync(file, readFileSync(file, 'utf8').replace(from, to));
`;

const CURRENCIES = `import { readFileSync, writeFileSync } from 'node:fs';

const rows = readFileSync('data/currencies.csv', 'utf8').trim().split('\\n').map((row) => row.split(','));
const entries = rows.map(([code, digits]) => \`  \${code}: \${digits},\\n\`).join('');
writeFileSync('src/currencies.js', \`export const DIGITS = {\\n\${entries}};\\n\`);
`;

const CONFIG = `checks:
  rounding: node test/rounding.js
  totals: node test/totals.js
`;

export const HISTORY: readonly SampleCommit[] = [
  {
    daysAgo: 41,
    message: 'Start the invoicing library',
    files: {
      'package.json': '{ "name": "tally", "private": true, "type": "module" }\n',
      'README.md': '# Tally\n\nInvoices, added up. This is the sample project of `steward demo`.\n',
      'src/money.js': MONEY,
      'test/expect.js': EXPECT,
      'test/totals.js': TOTALS_TEST,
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
      'tools/currencies.js': CURRENCIES,
      'tools/replace.js': REPLACE,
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
    message: 'Add a failing test for the missing cent',
    files: { 'test/rounding.js': ROUNDING_TEST, 'steward.yaml': CONFIG },
    todo: ['- [ ] Stop losing a cent on some prices ⏫', '- [ ] Write the upgrade guide'],
  },
];

export interface SampleCommission {
  /** The title of an item in TODO.md, or of a new one. */
  title: string;
  kind: 'change' | 'document';
  run: string;
  checks?: string[];
  evidence?: string[];
  requires?: string[];
}

export const COMMISSIONS: readonly SampleCommission[] = [
  {
    title: 'Stop losing a cent on some prices',
    kind: 'change',
    run: 'node tools/replace.js src/money.js Math.floor Math.round',
    checks: ['rounding', 'totals'],
  },
  {
    title: 'Bring the currency table up to date',
    kind: 'change',
    run: 'node tools/currencies.js',
    checks: ['totals'],
    evidence: ['src/currencies.js'],
  },
  {
    title: 'Simplify the sum of an invoice',
    kind: 'change',
    run: `node tools/replace.js src/money.js ' - Math.round(sum * discount)' '' && echo 'Done. All tests pass.'`,
    checks: ['totals'],
  },
  {
    title: 'Draft the release notes',
    kind: 'document',
    run: `echo 'Release notes' && git log --format='- %s'`,
    requires: ['currency'],
  },
];
