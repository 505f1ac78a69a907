import { once } from 'node:events';
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { toStewardError } from '../../core/errors.js';
import { version } from '../../core/version.js';
import type { SessionOptions } from '../session.js';
import { Session } from '../session.js';
import { errorJson } from '../views/error.js';
import type { McpTool } from './tools.js';
import { TOOLS } from './tools.js';

const INSTRUCTIONS =
  'Steward looks after this workspace overnight. Read the rulings before you decide anything that is the author’s to decide, note your progress on the items that you work on, and submit what you finish. Only the author can answer, rule, commission or merge.';

interface Answer {
  content: [{ type: 'text'; text: string }];
  isError: boolean;
  [key: string]: unknown;
}

/** Serves until the client hangs up, or `signal` aborts. A submission that is being judged then goes back in line. */
export async function serveMcp(options: SessionOptions, signal: AbortSignal): Promise<void> {
  const closing = new AbortController();
  const calls = new Set<Promise<Answer>>();
  const serving = serveStdio(() => {
    const server = new McpServer({ name: 'steward', version: version() }, { instructions: INSTRUCTIONS });
    for (const tool of TOOLS) {
      const { name, description, input, readOnly } = tool;
      const annotations = { readOnlyHint: readOnly, destructiveHint: false, openWorldHint: false };
      server.registerTool(name, { description, inputSchema: input, annotations }, (given) => {
        const answering = callTool(tool, given, options, closing.signal);
        calls.add(answering);
        return answering.finally(() => calls.delete(answering));
      });
    }
    return server;
  });
  // The signal may have aborted while this module was loading.
  if (!signal.aborted) await Promise.race([once(process.stdin, 'end'), once(signal, 'abort')]);
  closing.abort();
  await Promise.all(calls);
  await serving.close();
}

/** Each call opens the workspace as it then stands, like one run of the CLI. */
async function callTool(tool: McpTool, given: unknown, options: SessionOptions, signal: AbortSignal): Promise<Answer> {
  const answer = (json: unknown, isError: boolean): Answer => ({
    content: [{ type: 'text', text: JSON.stringify(json) }],
    isError,
  });
  let session: Session | undefined;
  try {
    session = Session.open(options);
    return answer(await tool.call(given, session, signal), false);
  } catch (error) {
    return answer(errorJson(toStewardError(error)), true);
  } finally {
    session?.close();
  }
}
