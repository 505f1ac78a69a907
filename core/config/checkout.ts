import { posix } from 'node:path';
import { z } from 'zod';
import { MAC_PERMISSIONS, OWN_VARIABLES } from '../records/checkout-access.js';
import type { CommissionOrder } from '../records/order.js';
import { STATE_FOLDER } from '../workspace.js';
import { keyword, list, text, variableName } from './fields.js';

const SIBLING = /^\.\.\/(?!\.\.\/?$)[^/]+\/?$/;

const linkedPath = text.refine((given) => {
  const path = posix.normalize(given);
  return SIBLING.test(path) || !['.', '..', '.git', STATE_FOLDER].includes(path.split('/')[0] ?? '');
}, `must be a path within the workspace, other than .git and ${STATE_FOLDER}, a folder beside it such as ../lib, or an absolute path`);

const passedVariable = variableName.refine(
  (name) => !OWN_VARIABLES.includes(name),
  'is a variable that Steward sets itself. Set it in the check’s command instead',
);

const PORT_HELP = 'must be a port, from 1024 to 65535';

/** Where tests and their data are usually kept. */
export const TEST_FILES = [
  '**/{test,tests,spec,__tests__,e2e,testdata,fixtures,__fixtures__,__mocks__,__snapshots__}/**',
  '**/*{.,_}{test,tests,test-d,spec}.*',
  '**/{test.*,tests.*,test_*,test-*.{js,cjs,mjs,sh},check*.sh}',
  '**/*.{snap,golden,bats,t}',
];

export const CheckoutSettings = z.strictObject({
  link: list(linkedPath).default([]).describe('Paths that every checkout may read, such as `node_modules`'),
  setup: text.optional().describe('A command that prepares every checkout, with the network'),
  setupInputs: list(text)
    .optional()
    .describe(
      'Globs of the files that `setup` depends on. It is reused for a night while they are the same. The default is the whole tree. See docs/reuse.md',
    ),
  env: list(passedVariable)
    .default([])
    .describe('The variables of Steward’s environment that commands in a checkout get. A model can read them'),
  ports: z
    .array(z.int({ error: PORT_HELP }).min(1024, PORT_HELP).max(65535, PORT_HELP))
    .default([])
    .describe('The ports of services on this machine that commands in a checkout may reach. A model can use them'),
  tmpfs: list(text.regex(/^~?\/.*[^/.]/, 'must be an absolute path, other than /'))
    .default([])
    .describe('On Linux: folders outside the checkout that each command finds empty and writable'),
  allowOnMac: list(keyword(MAC_PERMISSIONS))
    .default([])
    .describe('On macOS: what the sandbox allows besides, at a cost. See docs/macos.md'),
  protect: list(text)
    .default([])
    .describe('Globs that work may not change, besides `steward.yaml` and `constitution.md`'),
  tests: list(text)
    .default(TEST_FILES)
    .describe(
      'Globs of the tests and their data. Runner settings, and scripts that a check runs, count without being listed. See docs/proof.md',
    ),
});
export type CheckoutSettings = z.output<typeof CheckoutSettings>;

/** The settings that decide how a command runs in a checkout. */
export type RunSettings = Omit<CheckoutSettings, 'protect' | 'tests'>;

/** Those settings as an order holds them. It has `access` only if some is given. */
export function forOrder(settings: RunSettings): Pick<CommissionOrder, 'link' | 'setup' | 'setupInputs' | 'access'> {
  const { link, setup = null, setupInputs, env, ports, tmpfs, allowOnMac } = settings;
  const access = { env, ports, tmpfs, allowOnMac };
  return { link, setup, setupInputs, access: Object.values(access).flat().length > 0 ? access : undefined };
}
