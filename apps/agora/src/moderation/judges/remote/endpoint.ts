export interface Endpoint {
  url: URL;
  apiKey?: string;
  timeoutMs: number;
}

/** What came of one request. `cause` is safe to log: it never holds the URL, the key or a reply. */
export type Reply =
  | { kind: 'answered'; body: unknown }
  /** The judge is up and will not take this request; another may do better. */
  | { kind: 'rejected'; body: unknown; cause: string }
  /** No request will work until the operator changes something. */
  | { kind: 'refused'; cause: string }
  /** `crashed` may be the fault of one text; `away`, `busy` and `slow` are the judge's own. */
  | { kind: 'crashed' | 'away' | 'busy' | 'slow'; cause: string; retryAfterMs?: number };

const MAX_REPLY_BYTES = 1024 * 1024;

/** Undefined for a reply that is too large or is not JSON. */
async function readJson(response: Response): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) return undefined;
    chunks.push(chunk);
  }
  try {
    return JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)));
  } catch {
    return undefined;
  }
}

function retryAfterOf({ headers }: Response): number | undefined {
  const value = headers.get('retry-after') ?? '';
  // A date is read against the judge's own clock, which may differ from ours.
  const now = Date.parse(headers.get('date') ?? '') || Date.now();
  const wait = /^\d+(\.\d+)?$/.test(value) ? Number(value) * 1000 : Date.parse(value) - now;
  return wait > 0 ? wait : undefined;
}

/** An error's code or type, and never its message, which may quote a post. */
function codeIn(body: unknown): string {
  const { code, type } = (body as { error?: Record<string, unknown> } | null | undefined)?.error ?? {};
  const name = [code, type].find((value) => typeof value === 'string' && /^[a-z_]{1,60}$/.test(value));
  return typeof name === 'string' ? ` (${name})` : '';
}

function classify(response: Response, body: unknown): Reply {
  const { status } = response;
  const cause = `the judge answered ${status}`;
  if (response.ok) return { kind: 'answered', body };
  if ([400, 413, 422].includes(status)) return { kind: 'rejected', body, cause: cause + codeIn(body) };
  if (status === 429) return { kind: 'busy', cause, retryAfterMs: retryAfterOf(response) };
  if (status === 500) return { kind: 'crashed', cause, retryAfterMs: retryAfterOf(response) };
  if (status > 500 || [408, 409].includes(status)) {
    return { kind: 'away', cause, retryAfterMs: retryAfterOf(response) };
  }
  return { kind: 'refused', cause: `${cause}; check its URL, model and API key` };
}

/** One attempt. Never rejects. The timeout covers the reply's body too. */
export async function post(endpoint: Endpoint, payload: unknown, stop: AbortSignal): Promise<Reply> {
  const attempt = new AbortController();
  const abort = (): void => attempt.abort();
  const timer = setTimeout(abort, endpoint.timeoutMs);
  stop.addEventListener('abort', abort);
  try {
    const response = await fetch(endpoint.url, {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        ...(endpoint.apiKey ? { authorization: `Bearer ${endpoint.apiKey}` } : {}),
      },
      body: JSON.stringify(payload),
      // Posts go to the address that the operator chose and nowhere else.
      redirect: 'manual',
      signal: attempt.signal,
    });
    return classify(response, await readJson(response));
  } catch {
    return attempt.signal.aborted
      ? { kind: 'slow', cause: `the judge did not answer within ${endpoint.timeoutMs / 1000} s` }
      : { kind: 'away', cause: 'the judge could not be reached' };
  } finally {
    clearTimeout(timer);
    stop.removeEventListener('abort', abort);
  }
}
