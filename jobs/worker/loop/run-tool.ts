import which from 'which';
import { z } from 'zod';
import { headAndTailOf } from '../../../core/process/capture.js';
import { sayEnding, withHint } from '../../../core/records/receipt.js';
import { shellLine } from '../../../core/text/text.js';
import { SECOND } from '../../../core/time/duration.js';
import { redactOutput } from '../redact.js';
import type { SandboxedCheckout } from '../sandboxed-checkout.js';
import { type Tool, tool } from './tool.js';

/** How much of each output stream a receipt keeps. The output that the model saw is in a chapter or an artifact. */
const RECEIPT_BYTES = 4000;

export function runTool(checkout: SandboxedCheckout): Tool {
  let runs = 0;
  // Models write for bash, and a plain sh would misread `[[` or `source` or fail on them.
  const shell = which.sync('bash', { nothrow: true }) ? 'bash' : 'sh';
  return tool(
    'run',
    `Run a shell command (${shell}) in the workspace, and get its exit status and its output. Each call starts afresh in the same folder, has no input, and leaves nothing running. Use it to run the checks, and to move or delete files.`,
    {
      command: z.string().min(1),
      seconds: z.int().min(1).max(3600).default(300).describe('The time limit'),
      network: z
        .boolean()
        .default(false)
        .describe('Ask for the network. If the author has not allowed it, the work stops until they answer'),
    },
    async ({ command, seconds, network }, { signal, redactor, requireEffect, formatUntrusted }) => {
      if (network || checkout.isOnline) requireEffect('network');
      const untrimmed = redactOutput(
        await checkout.run(`exec ${shellLine([shell, '-c', command])}`, {
          timeoutMs: seconds * SECOND,
          signal,
          network,
        }),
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
      const statusLine = withHint(`[run ${runs}] ${sayEnding(ran.ending)}`, ran);
      if (output === '') return { text: `${statusLine}.`, ran };
      return { text: `${statusLine}.\n${await formatUntrusted('output', output, 'log')}`, ran };
    },
  );
}
