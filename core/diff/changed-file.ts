import type { LfsPointer } from '../git/lfs.js';

/** Git's modes. A workspace without git uses the same ones. */
export const MODES = { file: '100644', executable: '100755', link: '120000', submodule: '160000' } as const;

/** A file as it is on one side of a change. */
export interface FileVersion {
  path: string;
  mode: string;
  /** Its content's id. For a submodule, the commit that it points to. */
  object: string;
  bytes: number;
  lfs: LfsPointer | null;
}

export interface ChangedFile {
  /** Where it is after the change, or where it was if it is deleted. */
  path: string;
  how: 'added' | 'deleted' | 'modified' | 'renamed' | 'copied';
  before: FileVersion | null;
  after: FileVersion | null;
  /** Null for a binary file. */
  lines: { added: number; removed: number } | null;
}
