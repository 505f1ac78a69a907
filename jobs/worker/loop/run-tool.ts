import which from 'which';
import { z } from 'zod';
import { headAndTailOf } from '../../../core/process/capture.js';
import { sayEnding, withHint } from '../../../core/records/receipt.js';
import { shellLine } from '../../../core/text/text.js';
import { SECOND } from '../../../core/time/duration.js';
import { redactOutput } from '../redact.js';
import { originsOf, REGISTRIES } from '../registries.js';
import { runWithOnlyRegistry } from '../registry-run.js';
import type { SandboxedCheckout } from '../sandboxed-checkout.js';
import { type Tool, tool } from './tool.js';

/** How much of each output stream a receipt keeps. The output that the model saw is in a chapter or an artifact. */
const RECEIPT_BYTES = 4000;

/** What the model can do when the sandbox refuses its command. */
const REMEDIES = {
  network:
    'to install a package, call run again with "registry". For anything else that it cannot do without, set "network"',
  write: 'only the checkout and $TMPDIR can be written. To change node_modules, call run with "registry"',
  read: 'the author has not lent it to this work, so do without it',
};

const TIME_LIMIT_ADVICE =
  'If it needs longer, raise "seconds". If it watches files or serves, make it run once and end';

/** With no network, these would try their registry again and again for a minute or more. */
const NO_RETRIES = { npm_config_fetch_retries: '0', PIP_RETRIES: '0', UV_HTTP_RETRIES: '0', CARGO_NET_RETRY: '0' };

export function runTool(checkout: SandboxedCheckout): Tool {
  let runs = 0;
  // Models write for bash, and a plain sh would misread `[[` or `source` or fail on them.
  const shell = which.sync('bash', { nothrow: true }) ? 'bash' : 'sh';
  return tool(
    'run',
    `Run a shell command (${shell}) in the workspace, and get its exit status and its output. Each call starts afresh in the same folder, has no input or terminal, and leaves nothing running, so start a server and use it in one command. Use it to run the checks, and to move or delete files.`,
    {
      command: z.string().min(1),
      seconds: z.int().min(1).max(3600).default(300).describe('The time limit'),
      registry: z
        .enum(REGISTRIES)
        .optional()
        .describe(
          'For a command that installs packages or updates a lockfile: lets it reach that registry, and nothing else. If the author has not allowed it, the work stops until they answer',
        ),
      network: z
        .boolean()
        .default(false)
        .describe('Ask for the whole network. If the author has not allowed it, the work stops until they answer'),
    },
    async ({ command, seconds, registry, network }, { signal, redactor, requireEffect, formatUntrusted }) => {
      if (network || checkout.isOnline) requireEffect('network');
      // The author's ruling on one host holds even where the rest of the network is allowed.
      for (const origin of registry ? originsOf(registry) : []) requireEffect('network', new URL(origin).hostname);
      const line = `exec ${shellLine([shell, '-c', command])}`;
      const isOnline = network || checkout.isOnline;
      const options = { timeoutMs: seconds * SECOND, signal, network, remedies: REMEDIES };
      const untrimmed = redactOutput(
        registry
          ? await runWithOnlyRegistry(checkout, line, registry, options)
          : await checkout.run(line, { ...options, env: isOnline ? {} : NO_RETRIES }),
        redactor,
      );
      const ran = {
        ...untrimmed,
        run: command,
        stdout: headAndTailOf(untrimmed.stdout, RECEIPT_BYTES),
        stderr: headAndTailOf(untrimmed.stderr, RECEIPT_BYTES),
      };
      runs += 1;
      const output = [untrimmed.stdout, untrimmed.stderr]
        .map((text) => text.trimEnd())
        .filter(Boolean)
        .join('\n');
      const hint = ran.ending.kind === 'timed-out' ? TIME_LIMIT_ADVICE : ran.hint;
      const statusLine = withHint(`[run ${runs}] ${sayEnding(ran.ending)}`, { ...ran, hint });
      if (output === '') return { text: `${statusLine}.`, ran };
      return { text: `${statusLine}.\n${await formatUntrusted('output', output, 'log')}`, ran };
    },
  );
}
