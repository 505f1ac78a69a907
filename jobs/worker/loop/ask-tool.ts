import { z } from 'zod';
import type { Assignment } from '../../../core/records/order.js';
import { clip } from '../../../core/text/text.js';
import { asTopic, findSettlingRuling, keysOf } from '../../../decisions/subject.js';
import { notes, Refused, type Tool, tool } from './tool.js';

const boundedText = (maxLength: number): z.ZodString => z.string().trim().min(1).max(maxLength);

export function askTool({ rulings, actor }: Assignment): Tool {
  return tool(
    'ask',
    'Ask the author one question, and stop until they answer, which may be tomorrow. Only for a decision that is theirs to make, that no ruling covers, and that the work cannot go on without. They have not seen this conversation, so make the question stand alone.',
    {
      question: boundedText(1000),
      options: z
        .array(boundedText(100))
        .max(5)
        .default([])
        .describe('Short answers to choose from, the one that you recommend first'),
      topic: boundedText(100).optional().describe('What is to be decided, in a word or two'),
      reopens: boundedText(40).optional().describe('A ruling that no longer fits'),
      because: boundedText(1000).optional().describe('What has changed since that ruling'),
      notes: notes.optional().describe('As for checkpoint'),
    },
    ({ question, options, reopens: cited, because, notes: checkpoint, ...rest }) => {
      const topic = asTopic(rest.topic);
      const reopens = cited && because ? { ruling: cited, because } : null;
      const ruling = findSettlingRuling(rulings, keysOf({ question, topic, about: actor.job ?? actor.item }));
      if (ruling && ruling.id !== reopens?.ruling) {
        throw new Refused(
          `that has been answered, so go on by ${clip(ruling.text, 800)}. If something has changed since, say so with "reopens" and "because"`,
          ruling.id,
        );
      }
      return { text: '', checkpoint, ending: { kind: 'asked', question, options, topic, reopens } };
    },
  );
}
