import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { SandboxMode } from '../../core/records/order.js';
import type { Receipt } from '../../core/records/receipt.js';
import type { Agent, CallFault, Endpoint } from '../../core/records/seat.js';
import { findSandbox } from '../../core/sandbox/find.js';
import { makeScratch } from '../../core/scratch.js';
import type { Clock } from '../../core/time/clock.js';
import type { Workspace } from '../../core/workspace.js';
import { type ModelRequest, type Part, parsedJson } from '../model.js';
import type { Account } from './account.js';
import type { AgentTask } from './launch.js';
import { type AgentBounds, runAgent } from './run.js';

/** An agent has no tools of Steward's, so the use of one is asked for as its last reply. */
function outputFor({ tools }: ModelRequest): AgentTask['output'] {
  const properties = Object.fromEntries(
    tools.map(({ name, description, parameters }) => [name, { ...parameters, description }]),
  );
  const description = 'Give exactly one of these keys. That is how a tool is called.';
  return tools.length > 0 ? { schema: { type: 'object', description, properties }, strict: false } : null;
}

/** Its last reply as JSON, whether its CLI has parsed that or not. */
export function structuredIn({ end, text }: Account): unknown {
  return (
    (end?.kind === 'answered' ? end.structured : null) ??
    parsedJson(text.trim().replace(/^```(?:json)?\n([\s\S]*)\n```$/, '$1'))
  );
}

/** One call of the orchestrator's own, through an agent that is given no tools and an empty folder. Null if it ran out of room or time. */
export async function askAgent(
  seat: { endpoint: Endpoint; agent: Agent; workspace: Workspace; mode: SandboxMode },
  request: ModelRequest,
  bounds: AgentBounds,
  clock: Clock,
  note: (receipt: Receipt) => void,
): Promise<{ parts: Part[] } | { fault: CallFault } | null> {
  const { endpoint, agent, workspace, mode } = seat;
  const sandbox = mode === 'off' ? null : (await findSandbox()).sandbox;
  const scratch = makeScratch(workspace.scratch);
  try {
    const cwd = join(scratch.path, 'empty');
    mkdirSync(cwd);
    const envelope = { read: [], write: [cwd], hide: [workspace.state], network: true };
    const place = {
      sandbox,
      mayRun: sandbox !== null || mode === 'off',
      root: workspace.root,
      scratch: scratch.path,
      cwd,
      envelope,
      env: {},
    };
    const task: AgentTask = {
      model: request.model,
      tools: 'none',
      output: outputFor(request),
      contract: [request.system, request.law].filter(Boolean).join('\n\n'),
      brief: request.turns.flatMap((turn) => (turn.role === 'user' ? turn.text : [])).join('\n\n'),
    };
    const { ending, account, receipt } = await runAgent(endpoint, agent, task, place, bounds, clock);
    if (receipt) note(receipt);
    if (ending.kind === 'fault') return { fault: ending.fault };
    if (ending.kind === 'undelivered')
      return {
        fault: { class: 'unusable', message: 'its agent did not read its input to the end', retryAfterMs: null },
      };
    const hasAnswered =
      ending.kind === 'limit' ? ending.of === 'form' : ending.kind === 'finished' || ending.kind === 'declined';
    if (!hasAnswered) return null;
    const uses = Object.entries(z.record(z.string(), z.unknown()).catch({}).parse(structuredIn(account)));
    const calls = uses.flatMap(([name, input]): Part[] =>
      input != null && request.tools.some((tool) => tool.name === name)
        ? [{ type: 'call', id: name, name, input: JSON.stringify(input) }]
        : [],
    );
    return { parts: [{ type: 'text', text: account.text }, ...calls] };
  } finally {
    await scratch.remove();
  }
}
