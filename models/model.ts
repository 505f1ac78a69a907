import { z } from 'zod';
import type { CallFault } from '../core/records/seat.js';
import type { Usage } from '../core/records/spend.js';

export interface ToolCall {
  type: 'call';
  id: string;
  name: string;
  /** JSON, as the model wrote it, and so perhaps not JSON at all. */
  input: string;
}

/** A piece of a reply. Reasoning is opaque, and is only kept to be sent back as it came. */
export type Part =
  | { type: 'text'; text: string }
  | ToolCall
  | { type: 'thinking'; thinking: string; signature: string }
  | { type: 'redacted_thinking'; data: string }
  | { type: 'reasoning'; id: string; encrypted_content: string };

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
  /** The author's words, which follow Steward's own in the system channel. */
  law?: string;
  tools: ToolSpec[];
  turns: readonly Turn[];
  maxOutput: number;
}

/** A call that the orchestrator makes for itself, to whichever model holds the lease. */
export type OwnRequest = Omit<ModelRequest, 'model'>;

export interface ModelReply {
  kind: 'reply';
  /** The models that the reply itself names. The one that was asked for is never filled in. */
  served: string[];
  parts: Part[];
  /** `pause`: it wants to be called again as it stands. `length`: its last part is cut short. */
  stop: 'end' | 'pause' | 'length' | 'refusal' | 'context';
  usage: Usage | null;
}

export interface ModelFailure {
  kind: 'fault';
  fault: CallFault;
  /** The provider had taken the request, and may charge for it. */
  begun: boolean;
}

/** Calls a model once. It never rejects, and never retries. */
export type Model = (request: ModelRequest, signal: AbortSignal) => Promise<ModelReply | ModelFailure>;

export interface Connection {
  baseUrl: string | null;
  key: string;
}

/** One provider's API. It resolves once the request is taken, to the function that reads the reply. Either may throw. */
export type Api = (
  connection: Connection,
  request: ModelRequest,
  signal: AbortSignal,
) => Promise<() => Promise<ModelReply>>;

export const tokens = z.number().min(0);

/** The name of a model in a reply, if there is one. */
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

/** Undefined if it is not JSON. */
export function parsedJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A call's input as an object. One that was not is sent back empty, since no API would take it as it was. */
export function inputOf({ input }: ToolCall): Record<string, unknown> {
  return z.record(z.string(), z.unknown()).catch({}).parse(parsedJson(input));
}
