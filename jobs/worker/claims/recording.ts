/** Keeps what a model's commands printed and its pages held, because a receipt has only a part of that. */

import { citedUrls } from '../../../core/records/citations.js';
import { type Receipt, receiptsOf } from '../../../core/records/receipt.js';
import type { AgentToolUse } from '../../../models/agents/summary.js';
import type { Tool } from '../loop/tool.js';
import type { Sources } from './sources.js';

/** The same tool, which also adds its results to `sources`. */
export function recordingInto(sources: Sources, tool: Tool): Tool {
  return {
    ...tool,
    async use(input, context) {
      let printed = '';
      const output = await tool.use(input, {
        ...context,
        formatUntrusted(source, text, kind) {
          printed = text;
          return context.formatUntrusted(source, text, kind);
        },
      });
      if (output.ran) sources.addRun(output.ran.run, printed);
      const { page } = output;
      if (page) for (const url of new Set(page.urls)) sources.addPage(url, page.text);
      return output;
    },
  };
}

/** `receipts` say which addresses the agent really fetched. */
export function recordAgent(sources: Sources, toolUses: Iterable<AgentToolUse>, receipts: readonly Receipt[]): void {
  const fetches = receiptsOf(receipts, 'tool').filter(({ tool }) => tool === 'fetch');
  const fetched = new Set(fetches.map(({ target }) => target));
  for (const { tool, target, exit, output, longOutput = output } of toolUses) {
    if (tool !== 'run' || exit === null) continue;
    sources.addRun(target, longOutput);
    for (const url of citedUrls(target)) if (fetched.has(url)) sources.addPage(url, longOutput);
  }
}
