/** The part of tar-stream that Steward uses. The package has no types. */
declare module 'tar-stream' {
  import type { Readable, Writable } from 'node:stream';

  export interface Header {
    name: string;
    type: string | null;
    size: number;
    linkname: string | null;
  }

  export interface Extract extends Writable {
    on(event: 'entry', listener: (header: Header, content: Readable, next: (error?: unknown) => void) => void): this;
    on(event: string | symbol, listener: (...args: never[]) => void): this;
  }

  const tar: { extract(): Extract };
  export default tar;
}
