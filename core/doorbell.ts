import { watch, writeFileSync } from 'node:fs';

/** Wakes the lease holder, if there is one. A ring that is lost costs two seconds, so a failure is no error. */
export function ringDoorbell(path: string): void {
  try {
    writeFileSync(path, '');
  } catch {
    // The holder's next pass finds the news.
  }
}

/** Calls `wake` at each ring. Returns the function that stops listening. */
export function listenForDoorbell(path: string, wake: () => void): () => void {
  try {
    writeFileSync(path, '');
    const watcher = watch(path, wake).on('error', () => {});
    return () => watcher.close();
  } catch {
    return () => {};
  }
}
