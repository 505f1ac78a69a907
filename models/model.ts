import { z } from 'zod';
import type { CallFault, Effort } from '../core/records/seat.js';
import type { Usage } from '../core/records/spend.js';

export interface ToolCall {
  type: 'call';
  id: string;
  name: string;
  /** The input as the model wrote it. It should be JSON, but may be invalid. */
  input: string;
  /** Opaque, such as Gemini's signature of the thought behind the call. */
  extraContent?: unknown;
}

/** A piece of a reply. Reasoning is opaque, and is kept only to be sent back unchanged. */
export type Part =
  | { type: 'text'; text: string; phase?: 'commentary' | 'final_answer' }
  | ToolCall
  | { type: 'thinking'; thinking: string; signature: string }
  | { type: 'redacted_thinking'; data: string }
  | { type: 'reasoning'; id: string; encrypted_content: string }
  | { type: 'chat_reasoning'; fields: Record<string, unknown> };

export interface ToolResult {
  id: string;
  text: string;
  isError: boolean;
}

export type Turn =
  { role: 'user'; text: string } | { role: 'model'; parts: Part[] } | { role: 'tools'; results: ToolResult[] };

export interface ToolSpec {
  name: string;
  description: string;
  parameters: { type: 'object'; [key: string]: unknown };
}

export interface ModelRequest {
  model: string;
  system: string;
  /** The constitution and the rulings. They follow Steward's instructions in the system prompt. */
  rules?: string;
  tools: ToolSpec[];
  turns: readonly Turn[];
  maxOutput: number;
}

/** A call that the orchestrator makes for itself, to whichever model holds the lease. */
export type OrchestratorRequest = Omit<ModelRequest, 'model'>;

/** The `maxOutput` of such a call. Its answer is short, but a model's thinking comes out of the same limit. */
export const ORCHESTRATOR_OUTPUT = 8000;

export interface ModelReply {
  kind: 'reply';
  /** The models that the reply itself names. The requested model is never filled in. */
  served: string[];
  parts: Part[];
  /** `pause`: the model wants to be called again with the conversation so far. `length`: the last part is cut short. */
  stop: 'end' | 'pause' | 'length' | 'refusal' | 'context';
  usage: Usage | null;
  /** Set if it comes from a tape. */
  replayed?: true;
}

export interface ModelFailure {
  kind: 'fault';
  fault: CallFault;
  /** Whether the provider accepted the request, and so may charge for it. */
  begun: boolean;
  /** Set if what the provider may charge is known. */
  usage?: Usage;
  replayed?: true;
}

/** Calls a model once. It never rejects, and never retries. */
export type Model = (request: ModelRequest, signal: AbortSignal) => Promise<ModelReply | ModelFailure>;

export interface Connection {
  baseUrl: string | null;
  key: string;
  effort: Effort | undefined;
}

/**
 * One provider's API. When the provider accepts the request, this resolves to a function that reads the reply. Both
 * steps may throw.
 */
export type Api = (
  connection: Connection,
  request: ModelRequest,
  signal: AbortSignal,
) => Promise<() => Promise<ModelReply>>;

export const tokenCount = z.number().min(0);

/** The model's name in a reply, as a list of one. The list is empty if the reply has no name. */
export const modelName = z
  .string()
  .nullish()
  .transform((name) => (name?.trim() ? [name.trim().slice(0, 200)] : []));

export function textOf(parts: readonly Part[]): string {
  return parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n\n');
}

export function callsOf(parts: readonly Part[]): ToolCall[] {
  return parts.filter((part) => part.type === 'call');
}

/** Returns undefined if the text is not JSON. */
export function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A tool call's input as an object. Any other input becomes an empty object, because no API would accept it back. */
export function inputOf({ input }: ToolCall): Record<string, unknown> {
  return z.record(z.string(), z.unknown()).catch({}).parse(tryParseJson(input));
}
