export interface ApiRequest {
  method: 'GET' | 'POST' | 'PATCH';
  /** From the API's root, with no slash in front. */
  path: string;
  body?: object | undefined;
  /** The reply is not JSON, and may hold terminal codes. */
  isLog?: boolean;
}

export interface Reply {
  status: number;
  headers: Headers;
  text: string;
  /** It was longer than `REPLY_BYTES`, so part of it is missing. */
  isCut: boolean;
}

/** A way to reach a forge's API. `send` throws a `ForgeError` only if there is no reply. */
export interface Transport {
  host: string;
  origin: string;
  /** What the author should do about a login that does not work, with no full stop. */
  loginFix: string;
  pageSize: { parameter: string; most: number };
  send(request: ApiRequest): Promise<Reply>;
}

export const REPLY_BYTES: number = 16 * 1024 * 1024;
