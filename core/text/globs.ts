import picomatch from 'picomatch';

/** Tests paths against globs. A glob that names a folder also matches its contents. Case is ignored, as on macOS. */
export function globMatcher(globs: readonly string[]): (path: string) => boolean {
  const patterns = globs.map((glob) => glob.replace(/^\.?\/|\/$/g, '')).filter(Boolean);
  const matches = picomatch([...patterns, ...patterns.map((glob) => `${glob}/**`)], { dot: true, nocase: true });
  return (path) => matches(path);
}

/** As in .gitignore, a glob with no slash in it matches at any depth. */
export function anyDepthMatcher(globs: readonly string[]): (path: string) => boolean {
  return globMatcher(globs.map((glob) => (glob.replace(/\/$/, '').includes('/') ? glob : `**/${glob}`)));
}
