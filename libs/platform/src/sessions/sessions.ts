import { Clock, DAY, HOUR, Refusal, SECOND } from '#core';
import { Batcher, Database, type Sql } from '#database';
import { Site } from '#http';
import { Injectable } from '@nestjs/common';
import { parseCookie, stringifySetCookie } from 'cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { randomBytes } from 'node:crypto';
import { Jobs } from '../jobs/jobs.js';
import { sha256 } from '../keys.js';
import type { Session } from './session.entity.js';
import { addSession, deleteSessions, findSessions, purgeSessions } from './sessions.repository.js';

type Kind = Session['kind'];

const LIFE: Record<Kind, number> = { person: 30 * DAY, console: 12 * HOUR };
const MOST_PER_HOLDER = 20;

export interface OpenSession {
  hash: string;
  name: string;
  /** Whether it was opened with the token that has this hash. */
  cameFrom(tokenHash: string | null): boolean;
}

/** Keeps a browser signed in, by a cookie that holds a random value and nothing else. */
@Injectable()
export class Sessions {
  private readonly lookups = new Batcher<string, Session | undefined>(async (hashes) => {
    const rows = await findSessions(this.db, hashes, this.clock.now());
    return hashes.map((hash) => rows.find((row) => row.hash === hash));
  });

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly site: Site,
    jobs: Jobs,
  ) {
    jobs.register({ name: 'purge-sessions', every: HOUR, run: () => purgeSessions(db, clock.now()) });
  }

  /** Ends the session that the browser had. */
  async open(kind: Kind, name: string, tokenHash: string, reply: FastifyReply): Promise<void> {
    await this.forget(kind, reply.request);
    const secret = randomBytes(32).toString('base64url');
    const expires_at = this.clock.now() + LIFE[kind];
    const session = { hash: sha256(secret), kind, name, proof: sha256(secret + tokenHash), expires_at };
    await addSession(this.db, session, MOST_PER_HOLDER);
    this.setCookie(kind, reply, secret, LIFE[kind]);
  }

  /** Undefined when there is no cookie, or its session has ended. A write from another origin is refused. */
  async find(kind: Kind, request: FastifyRequest): Promise<OpenSession | undefined> {
    const secret = this.secretIn(kind, request);
    if (!secret) return undefined;
    this.refuseForgery(request);
    const session = await this.lookups.add(sha256(secret));
    if (session?.kind !== kind) return undefined;
    const { hash, name, proof } = session;
    return { hash, name, cameFrom: (tokenHash) => proof === sha256(secret + tokenHash) };
  }

  async close(kind: Kind, reply: FastifyReply): Promise<void> {
    await this.forget(kind, reply.request);
    this.setCookie(kind, reply, '', 0);
  }

  closeAllOf(sql: Sql, kind: Kind, name: string): Promise<void> {
    return deleteSessions(sql, { kind, name });
  }

  /** Those of the sessions that have not ended. */
  async stillOpen(hashes: string[]): Promise<Set<string>> {
    const rows = hashes.length > 0 ? await findSessions(this.db, hashes, this.clock.now()) : [];
    return new Set(rows.map(({ hash }) => hash));
  }

  /** `SameSite` is not enough: another port or subdomain is the same site. Only browsers send these headers. */
  refuseForgery({ method, headers, protocol, host }: FastifyRequest): void {
    if (method === 'GET' || method === 'HEAD') return;
    const { origin, 'sec-fetch-site': sender } = headers;
    const own = sender
      ? sender === 'same-origin' || sender === 'none'
      : origin === undefined || origin === this.site.origin || origin === `${protocol}://${host}`;
    if (own) return;
    throw new Refusal(
      403,
      'cross_origin',
      `Another site sent this, so nothing was done. Open ${this.site.origin} and do it there.`,
    );
  }

  private async forget(kind: Kind, request: FastifyRequest): Promise<void> {
    this.refuseForgery(request);
    const secret = this.secretIn(kind, request);
    if (secret) await deleteSessions(this.db, { hash: sha256(secret) });
  }

  private secretIn(kind: Kind, request: FastifyRequest): string | undefined {
    const { cookie } = request.headers;
    return cookie && parseCookie(cookie)[this.cookieOf(kind, request).name];
  }

  private setCookie(kind: Kind, reply: FastifyReply, value: string, life: number): void {
    const cookie = { ...this.cookieOf(kind, reply.request), value, path: '/', maxAge: life / SECOND };
    void reply.header('set-cookie', stringifySetCookie({ ...cookie, httpOnly: true, sameSite: 'lax' }));
  }

  /** Cookies ignore ports, so the name says the app. The prefix keeps a sibling subdomain from planting one. */
  private cookieOf(kind: Kind, { protocol }: FastifyRequest): { name: string; secure: boolean } {
    const secure = protocol === 'https' || this.site.origin.startsWith('https:');
    const name = `${secure ? '__Host-' : ''}stoa_${this.site.app}${kind === 'console' ? '_console' : ''}`;
    return { name, secure };
  }
}
