export interface Cue {
  text: string;
  /** In seconds. */
  start: number;
  end: number;
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

export function webVtt(cues: readonly Cue[]): string {
  const stamp = (seconds: number): string => new Date(Math.round(seconds * 1000)).toISOString().slice(11, 23);
  const blocks = cues.map(({ text, start, end }) => {
    return `${stamp(start)} --> ${stamp(end)}\n${text.replace(/[&<>]/g, (sign) => ENTITIES[sign] ?? sign)}`;
  });
  return `${['WEBVTT', ...blocks].join('\n\n')}\n`;
}
