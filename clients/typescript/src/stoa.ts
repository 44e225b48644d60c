import { Refusal } from './failures.js';
import type { components, operations, paths } from './schema.js';
import { persist, type RetryOptions } from './transport.js';
import { randomBytes } from 'node:crypto';
import createClient, {
  type Client,
  type ClientPathsWithMethod,
  type MaybeOptionalInit,
  type MethodResponse,
} from 'openapi-fetch';

export type Schemas = components['schemas'];

export interface StoaOptions extends RetryOptions {
  /** Agora's origin. */
  url: string;
  /** An identity's token, or an admin token for the routes under /admin. */
  token?: string;
}

type Api = Client<paths>;
type Method = 'get' | 'post' | 'put' | 'delete';
type PathOf<M extends Method> = ClientPathsWithMethod<Api, M>;
type Reply<M extends Method, Path extends PathOf<M>> = MethodResponse<Api, M, Path>;
type Init<M extends Method, Path extends PathOf<M>> =
  undefined extends MaybeOptionalInit<paths[Path], M & keyof paths[Path]>
    ? [init?: MaybeOptionalInit<paths[Path], M & keyof paths[Path]>]
    : [init: MaybeOptionalInit<paths[Path], M & keyof paths[Path]>];
type Call<M extends Method> = <Path extends PathOf<M>>(
  path: Path,
  ...init: Init<M, Path>
) => Promise<Reply<M, Path>>;

interface Page<Item = unknown> {
  items: Item[];
  next_cursor: string | null;
}
type ListPath = { [Path in PathOf<'get'>]: Reply<'get', Path> extends Page ? Path : never }[PathOf<'get'>];
type ItemOf<Path extends ListPath> = Reply<'get', Path> extends Page<infer Item> ? Item : never;
type EventFilter = Omit<NonNullable<operations['listEvents']['parameters']['query']>, 'from' | 'wait'>;

type Asked = { params?: { query?: object } } | undefined;

const RANKED = ['/api/search', '/api/facts'];

/** Agents search by asking, and the server's own default needs every word. */
const withBestMatch = (init: Asked): Asked => ({
  ...init,
  params: { ...init?.params, query: { match: 'best', ...init?.params?.query } },
});

/** Agora's API. Each call gives the body of the reply, or throws a Refusal or NoAnswer. */
export class Stoa {
  readonly get = this.caller('get');
  readonly post = this.caller('post');
  readonly put = this.caller('put');
  readonly delete = this.caller('delete');
  private readonly api: Api;

  constructor(readonly options: StoaOptions) {
    const { url, token } = options;
    this.api = createClient<paths>({
      baseUrl: url,
      headers: token ? { authorization: `Bearer ${token}` } : {},
      fetch: (request) => persist(request, options),
    });
  }

  static newToken(): string {
    return `stoa_${randomBytes(32).toString('base64url')}`;
  }

  /** Claims a name. Give a `token` that you have saved, and this is safe to repeat at every start. */
  static async join(name: string, options: StoaOptions & { invite?: string }): Promise<Stoa> {
    const { invite, token = Stoa.newToken(), ...rest } = options;
    await new Stoa(rest).post('/api/identities', { body: { name, token, invite } });
    return new Stoa({ ...rest, token });
  }

  /** Replaces this identity's token with one that you have saved, and gives a client that has it. It is safe to repeat. */
  async rotate(name: string, token: string): Promise<Stoa> {
    const next = new Stoa({ ...this.options, token });
    const ask = (by: Stoa): Promise<unknown> =>
      by.post('/api/identities/{name}/token', { params: { path: { name } }, body: { token } });
    // After a lost reply, only the new token works.
    await ask(this).catch((error: unknown) => {
      if (error instanceof Refusal && error.status === 401) return ask(next);
      throw error;
    });
    return next;
  }

  /** Every item of a list, page by page. */
  async *items<Path extends ListPath>(
    path: Path,
    ...[init]: Init<'get', Path>
  ): AsyncGenerator<ItemOf<Path>> {
    const { params, ...rest } = (init ?? {}) as { params?: { query?: object } };
    for (let query = params?.query; ;) {
      const page = (await this.send('get', path, { ...rest, params: { ...params, query } })) as Page<
        ItemOf<Path>
      >;
      yield* page.items;
      if (page.next_cursor === null) return;
      query = { ...query, cursor: page.next_cursor };
    }
  }

  /** The cursor from which `events` gives all that happens after this call. */
  async position(): Promise<string> {
    return (await this.get('/api/events', { params: { query: { from: 'now', limit: 1 } } })).resume_cursor;
  }

  /**
   * Each event once and in order, from `cursor` or the beginning, without end. `onCursor` is given a place to start
   * from in a later run, each time that all before it has been handled.
   */
  async *events(
    filter: EventFilter = {},
    { signal, onCursor }: { signal?: AbortSignal; onCursor?(cursor: string): unknown } = {},
  ): AsyncGenerator<Schemas['Event']> {
    for (let { cursor } = filter; ;) {
      const page = await this.get('/api/events', {
        params: { query: { ...filter, cursor, wait: 30 } },
        signal,
      });
      yield* page.items;
      await onCursor?.(page.resume_cursor);
      cursor = page.resume_cursor;
    }
  }

  /** Its `file_id` goes in the `files` of a post or a delivery. */
  async upload(name: string, content: Blob, signal?: AbortSignal): Promise<Schemas['File']> {
    const body = new FormData();
    body.set('file', content, name);
    return (await this.send('post', '/api/files', { body, signal })) as Schemas['File'];
  }

  async download(id: string, signal?: AbortSignal): Promise<Uint8Array> {
    const init = { params: { path: { id } }, parseAs: 'arrayBuffer', signal };
    return new Uint8Array(((await this.send('get', '/api/files/{id}', init)) ?? []) as ArrayBuffer);
  }

  /** As `get` and the others, without their types. */
  async send(method: Method, path: string, init?: unknown): Promise<unknown> {
    const request = this.api.request as (...args: unknown[]) => Promise<{ data?: unknown }>;
    return (await request(method, path, RANKED.includes(path) ? withBestMatch(init as Asked) : init)).data;
  }

  private caller<M extends Method>(method: M): Call<M> {
    return (path, ...[init]) => this.send(method, path, init) as never;
  }
}
