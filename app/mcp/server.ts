import { once } from 'node:events';
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { toStewardError } from '../../core/errors.js';
import { redactorFor } from '../../core/secrets/workspace-secrets.js';
import { version } from '../../core/version.js';
import type { SessionOptions } from '../session.js';
import { Session } from '../session.js';
import { errorJson } from '../views/error.js';
import type { McpTool } from './tools.js';
import { TOOLS } from './tools.js';

const INSTRUCTIONS =
  'Steward looks after this workspace overnight. Read the rulings before you decide anything that is the author’s to decide, note your progress on the items that you work on, and submit what you finish. Only the author can answer, rule, commission or merge.';

interface ToolResult {
  content: [{ type: 'text'; text: string }];
  isError: boolean;
  [key: string]: unknown;
}

/** Serves until the client disconnects or `signal` aborts. A submission that is being judged is then queued again. */
export async function serveMcp(options: SessionOptions, signal: AbortSignal): Promise<void> {
  const closing = new AbortController();
  const pendingCalls = new Set<Promise<ToolResult>>();
  const serving = serveStdio(() => {
    const server = new McpServer({ name: 'steward', version: version() }, { instructions: INSTRUCTIONS });
    for (const tool of TOOLS) {
      const { name, description, input, readOnly } = tool;
      const annotations = { readOnlyHint: readOnly, destructiveHint: false, openWorldHint: false };
      server.registerTool(name, { description, inputSchema: input, annotations }, (args) => {
        const pending = callTool(tool, args, options, closing.signal);
        pendingCalls.add(pending);
        return pending.finally(() => pendingCalls.delete(pending));
      });
    }
    return server;
  });
  // The signal may have aborted while this module was loading.
  if (!signal.aborted) await Promise.race([once(process.stdin, 'end'), once(signal, 'abort')]);
  closing.abort();
  await Promise.all(pendingCalls);
  await serving.close();
}

/** Each call opens the workspace again, like one run of the CLI, so that it sees the current configuration. */
async function callTool(
  tool: McpTool,
  args: unknown,
  options: SessionOptions,
  signal: AbortSignal,
): Promise<ToolResult> {
  const toolResult = (json: unknown, isError: boolean): ToolResult => ({
    content: [{ type: 'text', text: JSON.stringify(json) }],
    isError,
  });
  let session: Session | undefined;
  try {
    session = Session.open(options);
    // What an agent is told goes to its provider.
    return toolResult(redactorFor(session.workspace.root).redactAll(await tool.call(args, session, signal)), false);
  } catch (error) {
    return toolResult(errorJson(toStewardError(error)), true);
  } finally {
    session?.close();
  }
}
