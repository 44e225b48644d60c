import { adminTokenPath, type AppName, readSettings, type Settings } from '#config';
import { SetupError } from '#core';
import type { Page } from '#platform';
import { localCertificatePaths } from './local-certificate.js';
import { serverAddress } from './server-address.js';
import { existsSync, readFileSync } from 'node:fs';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { rootCertificates } from 'node:tls';

const TIMEOUT_MS = 30_000;

function readToken(settings: Settings): string {
  const configured = settings.adminTokens?.[0]?.token;
  if (configured) return configured;
  const path = adminTokenPath(settings);
  if (existsSync(path)) return readFileSync(path, 'utf8').trim();
  throw new SetupError(
    `There is no admin token in ${path}. Run this where "stoa up" runs, or set STOA_DATA_DIR or STOA_ADMIN_TOKENS.`,
  );
}

/** Calls an app's admin routes, with the first configured token. Every failure is a SetupError. */
export class AdminClient {
  readonly origin: string;
  private readonly token: string;
  private readonly ca?: string[];

  /** Without `url`, it finds the server from the settings and the data folder. */
  constructor(app: AppName, url?: string, settings = readSettings()) {
    const address = url ?? serverAddress(settings, app);
    if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
      throw new SetupError('--url must be an origin, such as https://127.0.0.1:4200.');
    }
    this.origin = new URL(address).origin;
    this.token = readToken(settings);
    const own = settings.listeners[app].tls?.cert ?? localCertificatePaths(settings).cert;
    if (existsSync(own)) this.ca = [...rootCertificates, readFileSync(own, 'utf8')];
  }

  async call<Reply = object>(method: string, path: string, body?: object): Promise<Reply> {
    const { status, content } = await this.exchange(method, path, body).catch(
      (error: NodeJS.ErrnoException) => {
        const unsent = method === 'GET' || error.code === 'ECONNREFUSED';
        throw new SetupError(
          `No answer from ${this.origin} (${error.code ?? error.message}). Check that "stoa up" is running, or give --url.` +
            (unsent ? '' : ' The change may have been made: look before you repeat it.'),
        );
      },
    );
    let reply: Reply & { error?: string };
    try {
      reply = JSON.parse(content) as typeof reply;
    } catch {
      throw new SetupError(
        `${this.origin} answered ${status} without JSON. Check that it is Stoa, or give --url.`,
      );
    }
    if (status === 401) {
      throw new SetupError(
        `${this.origin} refused the admin token. Set STOA_DATA_DIR or STOA_ADMIN_TOKENS as the server has them.`,
      );
    }
    if (status >= 300) throw new SetupError(reply.error ?? `${this.origin} answered ${status}.`);
    return reply;
  }

  /** Every item of a paged list. */
  async *list<Item = object>(
    path: string,
    filter: Record<string, string | undefined> = {},
  ): AsyncGenerator<Item> {
    const query = new URLSearchParams({ limit: '200' });
    for (const [name, value] of Object.entries(filter)) if (value !== undefined) query.set(name, value);
    for (;;) {
      const { items, next_cursor } = await this.call<Page<Item>>('GET', `${path}?${query.toString()}`);
      yield* items;
      if (next_cursor === null) return;
      query.set('cursor', next_cursor);
    }
  }

  /** Not `fetch`, which cannot be told to trust one certificate. It follows no redirect. */
  private async exchange(
    method: string,
    path: string,
    body?: object,
  ): Promise<{ status: number; content: string }> {
    const { request } = this.origin.startsWith('https:') ? https : http;
    const headers = {
      authorization: `Bearer ${this.token}`,
      ...(body && { 'content-type': 'application/json' }),
    };
    const options = { method, path, headers, ca: this.ca, signal: AbortSignal.timeout(TIMEOUT_MS) };
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request(this.origin, options, resolve).on('error', reject).end(JSON.stringify(body));
    });
    return { status: response.statusCode ?? 0, content: await text(response) };
  }
}
