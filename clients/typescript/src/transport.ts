import { NoAnswer, Refusal } from './failures.js';
import { setTimeout as sleep } from 'node:timers/promises';

export interface RetryOptions {
  /** For how many seconds a call is tried again. Default: 300. */
  patience?: number;
  /** Seconds for one attempt. Default: 60, which outlasts the longest wait. A file gets 50 more for each MB. */
  timeout?: number;
  /** Hears of each failure that will be retried. */
  onRetry?(failure: Refusal | NoAnswer): void;
  /** Hears of each success, for its status and headers. */
  onReply?(reply: Pick<Response, 'status' | 'headers'>): void;
  fetch?(request: Request): Promise<Response>;
}

const PASSING = [429, 502, 503, 504];
const SLOWEST_BYTES_A_SECOND = 20_000;
const PAUSE_MS = { first: 100, longest: 5000 };

/** An operator's writes take no idempotency key, so one is sent again only if it surely was not done. */
function maySendAgain({ method, url }: Request, failure: Refusal | NoAnswer): boolean {
  const isKeyed = method === 'GET' || new URL(url).pathname.includes('/api/');
  if (failure instanceof NoAnswer) return isKeyed || failure.reason === 'ECONNREFUSED';
  return isKeyed ? PASSING.includes(failure.status) : failure.status === 429;
}

async function attempt(
  request: Request,
  { timeout = 60, fetch: send = fetch }: RetryOptions,
  body: ArrayBuffer | null,
): Promise<Response | Refusal | NoAnswer> {
  const { url, method, headers } = request;
  const ended = new AbortController();
  const abort = (): void => ended.abort();
  const limit = (bytes: number): ReturnType<typeof setTimeout> => {
    const seconds = timeout + Math.floor(bytes / SLOWEST_BYTES_A_SECOND);
    return setTimeout(() => ended.abort(new Error(`not done in ${seconds} seconds`)), seconds * 1000);
  };
  let timer = limit(body?.byteLength ?? 0);
  request.signal.addEventListener('abort', abort);
  try {
    // A redirect would carry the token to another server.
    const response = await send(
      new Request(url, { method, headers, body, signal: ended.signal, redirect: 'manual' }),
    );
    clearTimeout(timer);
    timer = limit(Number(response.headers.get('content-length')) || 0);
    const isPage = response.headers.get('content-type')?.startsWith('text/html');
    // Read here, so that a reply that breaks off is retried like one that never came.
    return response.ok && !isPage
      ? new Response(await response.arrayBuffer(), response)
      : await Refusal.of(response);
  } catch (error) {
    return new NoAnswer(new URL(url).origin, error);
  } finally {
    clearTimeout(timer);
    request.signal.removeEventListener('abort', abort);
  }
}

/** Sends a request until it succeeds, under one idempotency key. Throws a Refusal or NoAnswer. */
export async function persist(request: Request, options: RetryOptions): Promise<Response> {
  const { method, headers, signal } = request;
  if (method !== 'GET' && !headers.has('idempotency-key'))
    headers.set('idempotency-key', crypto.randomUUID());
  const body = request.body && (await request.arrayBuffer());
  const deadline = performance.now() + (options.patience ?? 300) * 1000;
  for (let pause = PAUSE_MS.first; ; pause = Math.min(2 * pause, PAUSE_MS.longest)) {
    signal.throwIfAborted();
    const outcome = await attempt(request, options, body);
    if (outcome instanceof Response) {
      options.onReply?.(outcome);
      return outcome;
    }
    signal.throwIfAborted();
    const asked = outcome instanceof Refusal ? (outcome.retryAfter ?? 0) * 1000 : 0;
    const wait = Math.max(asked, pause * (0.5 + Math.random() / 2));
    if (!maySendAgain(request, outcome) || performance.now() + wait > deadline) throw outcome;
    options.onRetry?.(outcome);
    await sleep(wait, null, { signal });
  }
}
