import { Duration } from 'luxon';

export interface Cue {
  text: string;
  /** In seconds. */
  start: number;
  end: number;
  /** The title of the chapter that begins here. */
  chapter?: string | undefined;
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** A chapter is a comment, `NOTE chapter SECONDS TITLE`. Its title is escaped too, as a comment may hold no "-->". */
export function webVtt(cues: readonly Cue[]): string {
  const blocks = cues.flatMap(({ text, start, end, chapter }) => [
    ...(chapter === undefined ? [] : [`NOTE chapter ${start.toFixed(3)} ${escaped(chapter)}`]),
    `${stamp(start)} --> ${stamp(end)}\n${escaped(text)}`,
  ]);
  return `${['WEBVTT', ...blocks].join('\n\n')}\n`;
}

function stamp(seconds: number): string {
  return Duration.fromMillis(Math.round(seconds * 1000), { locale: 'en-US' }).toFormat('hh:mm:ss.SSS');
}

function escaped(text: string): string {
  return text.replace(/[&<>]/g, (sign) => ENTITIES[sign] ?? sign);
}
