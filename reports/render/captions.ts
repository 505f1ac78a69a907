import { existsSync, readFileSync } from 'node:fs';
import { decodeHTMLStrict } from 'entities';
import { hasAudio, type ListedReport } from '../../core/records/report.js';
import type { Workspace } from '../../core/workspace.js';
import { reportPath } from './files.js';

/** A report's narration, parsed from its WebVTT transcript. Times are in seconds. */
export interface Captions {
  cues: { text: string; start: number; end: number }[];
  chapters: { title: string; start: number }[];
}

const secondsOf = (stamp = ''): number => stamp.split(':').reduce((total, part) => 60 * total + Number(part), 0);

export function captionsOf(workspace: Workspace, report: ListedReport): Captions {
  const path = reportPath(workspace, report.id, 'transcript');
  const vtt = hasAudio(report) && existsSync(path) ? readFileSync(path, 'utf8') : '';
  return {
    cues: [...vtt.matchAll(/^([\d:.]+) --> ([\d:.]+)\n(.+)$/gm)].map(([, start, end, text = '']) => ({
      text: decodeHTMLStrict(text),
      start: secondsOf(start),
      end: secondsOf(end),
    })),
    chapters: [...vtt.matchAll(/^NOTE chapter ([\d.]+) (.+)$/gm)].map(([, start, title = '']) => ({
      title: decodeHTMLStrict(title),
      start: Number(start),
    })),
  };
}

export function formatMinutesSeconds(seconds: number): string {
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`;
}

/** The chapters in the JSON format that podcast apps read. */
export function chaptersJson({ chapters }: Captions): object {
  return { version: '1.2.0', chapters: chapters.map(({ title, start }) => ({ startTime: start, title })) };
}
