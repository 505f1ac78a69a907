import { createParser } from 'eventsource-parser';
import { z } from 'zod';
import type { Usage } from '../../core/records/spend.js';
import { modelName, parsedJson } from '../model.js';
import { InputDetails, MessagesCounts, messagesUsage, openaiUsage } from '../usage.js';

const Counts = MessagesCounts.extend({ input_tokens_details: InputDetails }).nullish().catch(null);
const Reply = z.object({ model: modelName, usage: Counts });
const Named = z.object({ to: z.object({ model: modelName }).optional() });

/** An event of either API's stream, or a whole reply that was not streamed. */
const Event = Reply.extend({
  type: z.string().optional(),
  message: Reply.optional().catch(undefined),
  response: Reply.optional().catch(undefined),
  content_block: Named.optional().catch(undefined),
  content: z.array(Named).catch([]),
});

/** Reads from a provider's reply, as it goes by, which models served it and what it used. */
export class Tap {
  readonly served = new Set<string>();
  usage: Usage | null = null;
  private opening: z.infer<typeof MessagesCounts> = {};
  private whole = '';
  private readonly decoder = new TextDecoder();
  private readonly parser = createParser({ onEvent: ({ data }) => this.take(data) });

  constructor(
    private readonly api: 'messages' | 'responses',
    private readonly isStream: boolean,
  ) {}

  write(bytes: Uint8Array): void {
    const text = this.decoder.decode(bytes, { stream: true });
    if (this.isStream) this.parser.feed(text);
    else this.whole += text;
  }

  end(): void {
    if (!this.isStream) this.take(this.whole);
  }

  private take(json: string): void {
    const event = Event.safeParse(parsedJson(json)).data;
    if (!event) return;
    const { message, response, content_block: block, content } = event;
    // After a fallback in mid-stream, the opening event still names the model that was asked for.
    const fallbacks = [block, ...content].flatMap((part) => part?.to?.model ?? []);
    for (const name of [...event.model, ...(message?.model ?? []), ...(response?.model ?? []), ...fallbacks])
      this.served.add(name);

    this.opening = message?.usage ?? this.opening;
    const counts = event.usage ?? response?.usage;
    if (!counts) return;
    this.usage =
      this.api === 'messages'
        ? messagesUsage(this.opening, counts)
        : openaiUsage(counts.input_tokens ?? 0, counts.output_tokens ?? 0, counts.input_tokens_details);
  }
}
