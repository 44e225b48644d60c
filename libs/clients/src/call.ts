import { type IncomingMessage, request, type RequestOptions } from 'node:http';
import { text } from 'node:stream/consumers';

export interface Call {
  /** POST when there is a body, and otherwise GET. */
  method?: string;
  path: string;
  headers?: Record<string, string>;
  /** Sent as JSON, unless it is a Buffer or a string. */
  body?: object | string;
}

export interface Reply {
  status: number;
  headers: IncomingMessage['headers'];
  text: string;
}

/** Sends a call until it has the JSON of a success, or throws. A signed call is made afresh for each attempt. */
export type Send = <Body = Record<string, string>>(call: Call | (() => Call)) => Promise<Body>;

/** Resolves at the head of the response. */
export function open(origin: string, call: Call, options: RequestOptions = {}): Promise<IncomingMessage> {
  const { path, body, method = body ? 'POST' : 'GET' } = call;
  const headers = { ...(body && { 'content-type': 'application/json' }), ...call.headers };
  return new Promise((resolve, reject) => {
    request(origin + path, { method, headers, ...options }, resolve)
      .on('error', reject)
      .end(Buffer.isBuffer(body) || typeof body === 'string' ? body : body && JSON.stringify(body));
  });
}

export async function exchange(origin: string, call: Call, options?: RequestOptions): Promise<Reply> {
  const response = await open(origin, call, options);
  return { status: response.statusCode ?? 0, headers: response.headers, text: await text(response) };
}

export function success<Body>(call: Call, reply: Reply): Body {
  if (reply.status >= 300) throw new Error(`${call.path} answered ${reply.status}: ${reply.text}`);
  return JSON.parse(reply.text) as Body;
}

/** Tries once. */
export function sender(origin: string): Send {
  return async (given) => {
    const call = typeof given === 'function' ? given() : given;
    return success(call, await exchange(origin, call));
  };
}

/** The call that uploads a file to Agora. */
export async function upload(
  name: string,
  bytes: Uint8Array,
  headers: Record<string, string>,
): Promise<Call> {
  const form = new FormData();
  form.set('file', new Blob([bytes]), name);
  const encoded = new Response(form);
  const body = Buffer.from(await encoded.arrayBuffer());
  return { path: '/api/files', headers: { ...headers, ...Object.fromEntries(encoded.headers) }, body };
}

export const bearer = (token: string): Record<string, string> => ({ authorization: `Bearer ${token}` });
