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
import { type ModelRequest, type Part, tryParseJson } from '../model.js';
import type { AgentTask } from './launch.js';
import { type AgentLimits, runAgent } from './run.js';
import type { TranscriptSummary } from './summary.js';

/** An agent cannot call Steward's tools, so it is asked to give the tool call as its last reply. */
function outputFor({ tools }: ModelRequest): AgentTask['output'] {
  const properties = Object.fromEntries(
    tools.map(({ name, description, parameters }) => [name, { ...parameters, description }]),
  );
  const description = 'Give exactly one of these keys. That is how a tool is called.';
  return tools.length > 0 ? { schema: { type: 'object', description, properties }, strict: false } : null;
}

/** The agent's last reply as JSON, whether or not its CLI has already parsed it. */
export function structuredReplyOf({ end, text }: TranscriptSummary): unknown {
  return (
    (end?.kind === 'answered' ? end.structured : null) ??
    tryParseJson(text.trim().replace(/^```(?:json)?\n([\s\S]*)\n```$/, '$1'))
  );
}

/**
 * Makes one call for the orchestrator, through an agent that has no tools and an empty folder. Null if the agent ran
 * out of tokens, turns or time.
 */
export async function askAgent(
  seat: { endpoint: Endpoint; agent: Agent; workspace: Workspace; mode: SandboxMode },
  request: ModelRequest,
  limits: AgentLimits,
  clock: Clock,
  onReceipt: (receipt: Receipt) => void,
): Promise<{ parts: Part[] } | { fault: CallFault } | null> {
  const { endpoint, agent, workspace, mode } = seat;
  const sandbox = mode === 'off' ? null : (await findSandbox()).sandbox;
  const scratch = makeScratch(workspace.scratch);
  try {
    const cwd = join(scratch.path, 'empty');
    mkdirSync(cwd);
    const policy = { read: [], write: [cwd], hide: [workspace.state], network: false };
    const location = {
      sandbox,
      mayRun: sandbox !== null || mode === 'off',
      root: workspace.root,
      scratch: scratch.path,
      cwd,
      policy,
      env: {},
    };
    const task: AgentTask = {
      model: request.model,
      tools: 'none',
      output: outputFor(request),
      contract: [request.system, request.rules].filter(Boolean).join('\n\n'),
      brief: request.turns.flatMap((turn) => (turn.role === 'user' ? turn.text : [])).join('\n\n'),
    };
    const { ending, summary, receipt } = await runAgent(endpoint, agent, task, location, limits, clock);
    if (receipt) onReceipt(receipt);
    if (ending.kind === 'fault') return { fault: ending.fault };
    if (ending.kind === 'undelivered')
      return {
        fault: { class: 'unusable', message: 'its agent did not read its input to the end', retryAfterMs: null },
      };
    const hasAnswered =
      ending.kind === 'limit' ? ending.of === 'form' : ending.kind === 'finished' || ending.kind === 'declined';
    if (!hasAnswered) return null;
    const toolInputs = Object.entries(z.record(z.string(), z.unknown()).catch({}).parse(structuredReplyOf(summary)));
    const calls = toolInputs.flatMap(([name, input]): Part[] =>
      input != null && request.tools.some((tool) => tool.name === name)
        ? [{ type: 'call', id: name, name, input: JSON.stringify(input) }]
        : [],
    );
    return { parts: [{ type: 'text', text: summary.text }, ...calls] };
  } finally {
    await scratch.remove();
  }
}
