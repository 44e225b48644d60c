import { VERSION } from '#config';
import { SECOND } from '#core';
import { Names } from './names.js';
import { literalIn, mayReach } from './targets.js';
import type { Cause, WebhookAttempt } from './webhook.entity.js';
import { createHmac, randomBytes } from 'node:crypto';
import http from 'node:http';
import https from 'node:https';
import type { LookupFunction } from 'node:net';

export const ANSWER_WITHIN = 10 * SECOND;
/** A response's body is dropped unread. Past this, its connection is not worth keeping. */
const MAX_DROPPED = 64 * 1024;
const PREFIX = 'whsec_';

export const newSecret = (): string => PREFIX + randomBytes(32).toString('base64');

export interface Letter {
  url: string;
  id: string;
  body: string;
  secrets: string[];
  now: number;
}

export type Outcome = Pick<WebhookAttempt, 'status' | 'cause'>;

/** Standard Webhooks, `v1`. */
function headersOf({ id, body, secrets, now }: Letter): Record<string, string> {
  const timestamp = String(Math.floor(now / SECOND));
  const sign = (secret: string): string =>
    createHmac('sha256', Buffer.from(secret.slice(PREFIX.length), 'base64'))
      .update(`${id}.${timestamp}.${body}`)
      .digest('base64');
  return {
    'content-type': 'application/json',
    'user-agent': `Stoa/${VERSION}`,
    'webhook-id': id,
    'webhook-timestamp': timestamp,
    'webhook-signature': secrets.map((secret) => `v1,${sign(secret)}`).join(' '),
  };
}

class AddressRefused extends Error {}

function causeOf(error: NodeJS.ErrnoException): Cause {
  if (error instanceof AddressRefused) return 'address_refused';
  if (error.syscall === 'getaddrinfo') return 'name_not_found';
  return /CERT|TLS|SSL|EPROTO|SIGNATURE/.test(error.code ?? '') ? 'tls' : 'connection_failed';
}

/** Makes one attempt at a delivery. It follows no redirect and uses no proxy. */
export class Courier {
  private readonly names = new Names();
  private readonly agents: Record<string, http.Agent>;

  constructor(private readonly allowed: readonly string[]) {
    // Idle connections close before most servers would close them.
    const options = { keepAlive: true, timeout: 4 * SECOND };
    this.agents = {
      'http:': new http.Agent({ ...options, lookup: this.lookupFor('http:') }),
      'https:': new https.Agent({ ...options, lookup: this.lookupFor('https:') }),
    };
  }

  /** Never rejects, and settles only when its connection is free or closed. */
  post(letter: Letter): Promise<Outcome> {
    const url = new URL(letter.url);
    // Node connects to a literal without a look-up.
    const literal = literalIn(url);
    if (literal && !mayReach(literal, url.protocol, this.allowed))
      return Promise.resolve({ status: null, cause: 'address_refused' });

    return new Promise((resolve) => {
      let outcome: Outcome | undefined;
      const options = { method: 'POST', headers: headersOf(letter), agent: this.agents[url.protocol] };
      const request = (url.protocol === 'https:' ? https : http).request(url, options, (response) => {
        const status = response.statusCode ?? 0;
        const kind = Math.floor(status / 100);
        outcome = { status, cause: kind === 2 ? null : kind === 3 ? 'redirect' : 'status' };
        let dropped = 0;
        response.on('data', ({ length }: Buffer) => (dropped += length) > MAX_DROPPED && request.destroy());
      });
      const deadline = setTimeout(() => {
        outcome ??= { status: null, cause: 'timeout' };
        request.destroy();
      }, ANSWER_WITHIN);
      request
        .on('error', (error) => (outcome ??= { status: null, cause: causeOf(error) }))
        .on('close', () => {
          clearTimeout(deadline);
          resolve(outcome ?? { status: null, cause: 'connection_failed' });
        })
        .end(letter.body);
    });
  }

  close(): void {
    for (const agent of Object.values(this.agents)) agent.destroy();
  }

  /** The socket connects to the very addresses that were checked, so a name cannot change in between. */
  private lookupFor(protocol: string): LookupFunction {
    return (name, { all }, done) =>
      void this.names.resolve(name).then(
        (found) => {
          const reachable = found.filter(({ address }) => mayReach(address, protocol, this.allowed));
          const [first] = reachable;
          if (!first) done(new AddressRefused(), '');
          else if (all) done(null, reachable);
          else done(null, first.address, first.family);
        },
        (error: Error) => done(error, ''),
      );
  }
}
