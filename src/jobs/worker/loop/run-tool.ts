import { z } from 'zod';
import { Capture } from '../../../core/capture.js';
import { SECOND } from '../../../core/duration.js';
import { sayEnding, withHint } from '../../../core/records/receipt.js';
import { untrusted } from '../../../models/prompt.js';
import type { Bench } from '../bench.js';
import { RESULT_BYTES, type Tool, tool } from './tool.js';

function ends(output: string, bytes: number): string {
  const capture = new Capture(bytes / 2);
  capture.add(Buffer.from(output));
  return capture.text();
}

export function runTool(bench: Bench): Tool {
  let runs = 0;
  return tool(
    'run',
    'Run a shell command (sh) in the workspace, and get its exit status and the start and end of its output. Each call starts afresh in the same folder, has no input, and leaves nothing running. Use it to run the checks, and to move or delete files.',
    {
      command: z.string().min(1),
      seconds: z.int().min(1).max(3600).default(300).describe('The time limit'),
      network: z
        .boolean()
        .default(false)
        .describe('Ask for the network. If the author has not allowed it, the work stops until they answer'),
    },
    async ({ command, seconds, network }, { signal, needs }) => {
      if (network || bench.isOnline) needs('network');
      const whole = await bench.run(command, { timeoutMs: seconds * SECOND, signal, network });
      const ran = {
        ...whole,
        stdout: ends(whole.stdout, RESULT_BYTES / 2),
        stderr: ends(whole.stderr, RESULT_BYTES / 2),
      };
      runs += 1;
      const output = [ran.stdout, ran.stderr]
        .map((text) => text.trimEnd())
        .filter(Boolean)
        .join('\n');
      const told = withHint(`[run ${runs}] ${sayEnding(ran.ending)}`, ran);
      return { text: `${told}.${output && `\n${untrusted('output', output)}`}`, ran };
    },
  );
}
