import { join } from 'node:path';
import type { Workspace } from '../../core/workspace.js';

export const FILE_NAMES = {
  markdown: 'report.md',
  details: 'details.md',
  html: 'report.html',
  audio: 'report.mp3',
  transcript: 'report.vtt',
} as const;

export type ReportFile = keyof typeof FILE_NAMES;

export function reportPath(workspace: Workspace, report: string, file: ReportFile): string {
  return join(workspace.reports, report, FILE_NAMES[file]);
}
