/** What the server refused, or that it did not answer. */
export class Refused extends Error {
  constructor(
    message: string,
    readonly field?: string,
    readonly status?: number,
  ) {
    super(message);
  }
}

export interface Page<Item> {
  items: Item[];
  next_cursor: string | null;
}

export type Query = Record<string, string | null | undefined>;

const PATIENCE_MS = 15_000;
let waiting = new AbortController();

/** Stops waiting for every request that is under way. */
export function giveUp(): void {
  waiting.abort();
  waiting = new AbortController();
}

/** A tag for paths, which escapes what is put into them. */
export function path(parts: TemplateStringsArray, ...values: string[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

export async function send<Reply>(
  url: string,
  body?: object,
  method = 'POST',
  { token, patient }: { token?: string; patient?: boolean } = {},
): Promise<Reply> {
  const headers = {
    ...(token !== undefined && { authorization: `Bearer ${token}` }),
    ...(body && { 'content-type': 'application/json' }),
  };
  const signal = patient
    ? waiting.signal
    : AbortSignal.any([waiting.signal, AbortSignal.timeout(PATIENCE_MS)]);
  let response: Response;
  let reply: unknown;
  try {
    response = await fetch(url, { method, headers, signal, body: body && JSON.stringify(body) });
    reply = await response.json();
  } catch {
    const advice =
      method === 'GET' ? 'Try again.' : 'This may or may not have been done: check, then try again.';
    throw new Refused(`The server did not answer. ${advice}`);
  }
  if (response.ok) return reply as Reply;
  if (response.status === 401)
    throw token === undefined
      ? new Refused('You are signed out. Reload the page to sign in again; it keeps your place.')
      : new Refused('The server does not accept this admin token. Sign in with a current one.', 'token', 401);
  // Mouseion's errors have no `field`, but begin with its name.
  const { error, field = error.split(' ')[0] } = reply as { error: string; field?: string };
  throw new Refused(error, field, response.status);
}

/** For work that may take minutes. It waits until the operator cancels. */
export function sendLong<Reply>(url: string, body?: object): Promise<Reply> {
  return send(url, body, 'POST', { patient: true });
}

export function get<Reply>(url: string, query: Query = {}): Promise<Reply> {
  const given = Object.entries(query).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return send(`${url}?${new URLSearchParams(given).toString()}`, undefined, 'GET');
}

/** The item of a list that `query` narrows it to, for reading one card again. */
export async function getOne<Item>(
  url: string,
  query: Query,
  isIt: (item: Item) => boolean = () => true,
): Promise<Item | undefined> {
  return (await get<Page<Item>>(url, { ...query, limit: '200' })).items.find(isIt);
}

/** Every item of a list that is known to be short. */
export async function getAll<Item>(url: string): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | null = null;
  do {
    const page: Page<Item> = await get(url, { cursor, limit: '200' });
    items.push(...page.items);
    cursor = page.next_cursor;
  } while (cursor);
  return items;
}
