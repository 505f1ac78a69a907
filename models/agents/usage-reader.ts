import { createParser } from 'eventsource-parser';
import { z } from 'zod';
import { NO_USAGE, type Usage } from '../../core/records/spend.js';
import { modelName, tryParseJson } from '../model.js';
import { InputDetails, MessagesCounts, messagesUsage, openaiUsage } from '../usage.js';

const Counts = MessagesCounts.extend({ input_tokens_details: InputDetails }).nullish().catch(null);
const Reply = z.object({ model: modelName, usage: Counts });
const FallbackBlock = z.object({ to: z.object({ model: modelName }).optional() });
const StreamError = z.object({ type: z.string(), message: z.string().default('') });

/** An event of either API's stream, or a whole reply that was not streamed. */
const Event = Reply.extend({
  type: z.string().optional(),
  message: Reply.optional().catch(undefined),
  response: Reply.optional().catch(undefined),
  content_block: FallbackBlock.optional().catch(undefined),
  content: z.array(FallbackBlock).catch([]),
  error: StreamError.optional().catch(undefined),
});

/** Reads the served models and the usage from a provider's reply while the reply is being relayed. */
export class UsageReader {
  readonly served = new Set<string>();
  usage: Usage | null = null;
  /** The error that the provider ended its stream with. */
  error: z.infer<typeof StreamError> | null = null;
  /** What Anthropic's stream has cost so far. Output is counted only at the end, so once it has begun this is unknown. */
  private usageSoFar: Usage | null = NO_USAGE;
  private initialCounts: z.infer<typeof MessagesCounts> = {};
  private body = '';
  private readonly decoder = new TextDecoder();
  private readonly parser = createParser({ onEvent: ({ data }) => this.readEvent(data) });

  constructor(
    private readonly api: 'messages' | 'responses',
    private readonly isStream: boolean,
  ) {}

  write(bytes: Uint8Array): void {
    const text = this.decoder.decode(bytes, { stream: true });
    if (this.isStream) this.parser.feed(text);
    else this.body += text;
  }

  end(): void {
    if (!this.isStream) this.readEvent(this.body);
  }

  private readEvent(json: string): void {
    const event = Event.safeParse(tryParseJson(json)).data;
    if (!event) return;
    const { message, response, content_block: block, content } = event;
    // After a fallback in mid-stream, the first event still names the requested model.
    const fallbacks = [block, ...content].flatMap((part) => part?.to?.model ?? []);
    for (const name of [...event.model, ...(message?.model ?? []), ...(response?.model ?? []), ...fallbacks])
      this.served.add(name);

    if (event.type === 'message_start') this.usageSoFar = messagesUsage(message?.usage ?? {}, message?.usage ?? {});
    if (event.type === 'content_block_start') this.usageSoFar = null;
    if (event.type === 'error' && event.error) {
      this.error = event.error;
      if (this.api === 'messages') this.usage ??= this.usageSoFar;
    }

    this.initialCounts = message?.usage ?? this.initialCounts;
    const counts = event.usage ?? response?.usage;
    if (!counts) return;
    this.usage =
      this.api === 'messages'
        ? messagesUsage(this.initialCounts, counts)
        : openaiUsage(counts.input_tokens ?? 0, counts.output_tokens ?? 0, counts.input_tokens_details);
  }
}
