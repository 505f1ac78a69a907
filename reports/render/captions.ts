import { existsSync, readFileSync } from 'node:fs';
import { hasAudio, type ListedReport } from '../../core/records/report.js';
import type { Workspace } from '../../core/workspace.js';
import { reportPath } from './files.js';

/** A report's narration, as its WebVTT transcript has it. Times are in seconds. */
export interface Captions {
  cues: { text: string; start: number; end: number }[];
  chapters: { title: string; start: number }[];
}

const ENTITIES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>' };
const secondsOf = (stamp = ''): number => stamp.split(':').reduce((total, part) => 60 * total + Number(part), 0);
const textOf = (escaped = ''): string => escaped.replace(/&(amp|lt|gt);/g, (entity) => ENTITIES[entity] ?? entity);

export function captionsOf(workspace: Workspace, report: ListedReport): Captions {
  const path = reportPath(workspace, report.id, 'transcript');
  const vtt = hasAudio(report) && existsSync(path) ? readFileSync(path, 'utf8') : '';
  return {
    cues: [...vtt.matchAll(/^([\d:.]+) --> ([\d:.]+)\n(.+)$/gm)].map(([, start, end, text]) => ({
      text: textOf(text),
      start: secondsOf(start),
      end: secondsOf(end),
    })),
    chapters: [...vtt.matchAll(/^NOTE chapter ([\d.]+) (.+)$/gm)].map(([, start, title]) => ({
      title: textOf(title),
      start: Number(start),
    })),
  };
}

export function sayLength(seconds: number): string {
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`;
}

/** As podcast apps read them. */
export function chaptersJson({ chapters }: Captions): object {
  return { version: '1.2.0', chapters: chapters.map(({ title, start }) => ({ startTime: start, title })) };
}
