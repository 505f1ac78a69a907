import { McpServer } from '@modelcontextprotocol/server';
import { messageOf, StewardError } from '../../core/errors.js';
import type { Progress } from '../../core/progress.js';
import { type GlobalFlags, Invocation } from '../cli/invocation.js';
import { TOOLS } from './tools.js';

const INSTRUCTIONS =
  'Steward looks after this workspace overnight. Read the rulings before you decide anything that is the author’s to decide, note your progress on the items that you work on, and submit what you finish. Only the author can answer, rule, commission or merge.';

/** Standard output is the protocol's. */
const SILENT: Progress = { doing() {}, done() {} };

/** `closing` aborts when the server is to end. `track` is given each call, so that it can be waited for. */
export function mcpServer(
  flags: GlobalFlags,
  version: string,
  closing: AbortSignal,
  track: (call: Promise<unknown>) => void,
): McpServer {
  const server = new McpServer({ name: 'steward', version }, { instructions: INSTRUCTIONS });
  for (const { name, description, input, readOnly, call } of TOOLS) {
    const answer = async (given: unknown) => {
      const invocation = new Invocation(flags);
      try {
        return {
          text: JSON.stringify(await call(given, { invocation, progress: SILENT, signal: closing })),
          isError: false,
        };
      } catch (error) {
        const { code = 'unavailable', details = {} } = error instanceof StewardError ? error : {};
        return { text: JSON.stringify({ error: { code, message: messageOf(error), ...details } }), isError: true };
      } finally {
        invocation.close();
      }
    };
    const annotations = { readOnlyHint: readOnly, destructiveHint: false, openWorldHint: false };
    server.registerTool(name, { description, inputSchema: input, annotations }, async (given) => {
      const answering = answer(given);
      track(answering);
      const { text, isError } = await answering;
      return { content: [{ type: 'text', text }], isError };
    });
  }
  return server;
}
