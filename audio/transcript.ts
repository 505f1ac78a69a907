import { escapeText } from 'entities';
import { Duration } from 'luxon';

export interface Cue {
  text: string;
  /** In seconds. */
  start: number;
  end: number;
  /** The title of the chapter that begins here. */
  chapter?: string | undefined;
}

/**
 * A chapter is written as a comment, `NOTE chapter SECONDS TITLE`. The title is escaped too, because a comment must not
 * contain "-->".
 *
 * `escapeText` would write a no-break space as `&nbsp;`, which `captionsOf` does not decode. Cues contain none, because
 * `passagesOf` turns all white space into plain spaces.
 */
export function webVtt(cues: readonly Cue[]): string {
  const blocks = cues.flatMap(({ text, start, end, chapter }) => [
    ...(chapter === undefined ? [] : [`NOTE chapter ${start.toFixed(3)} ${escapeText(chapter)}`]),
    `${timestamp(start)} --> ${timestamp(end)}\n${escapeText(text)}`,
  ]);
  return `${['WEBVTT', ...blocks].join('\n\n')}\n`;
}

function timestamp(seconds: number): string {
  return Duration.fromMillis(Math.round(seconds * 1000), { locale: 'en-US' }).toFormat('hh:mm:ss.SSS');
}
