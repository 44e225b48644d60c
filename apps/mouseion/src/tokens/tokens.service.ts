import { Clock, SECOND, unixSeconds } from '#core';
import { Batcher, Database } from '#database';
import { newToken, RateLimiter, sha256 } from '#platform';
import { forbidden, PROTOCOL, VISIBILITY } from '../common/common.view.js';
import { Limits, SIZES } from '../common/limits.js';
import { Presence } from '../fellows/presence.js';
import { type Caller, requireStanding } from './caller.js';
import type { ConnectRequest } from './token.requests.js';
import type { Grant } from './token.view.js';
import { addToken, findCallers, findLease, type HeldLease, removeToken } from './tokens.repository.js';
import { Injectable } from '@nestjs/common';

@Injectable()
export class TokensService {
  private readonly callers = new Batcher((hashes: string[]) =>
    findCallers(this.db, hashes, this.limits.retainedSince()),
  );

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly limiter: RateLimiter,
    private readonly limits: Limits,
    private readonly presence: Presence,
  ) {}

  /** Nothing is cached, so a revocation holds from the next request on every replica. */
  async authenticate(token: string): Promise<Caller | null> {
    const caller = await this.callers.add(sha256(token));
    if (!caller) return null;
    const now = this.clock.now();
    requireStanding(caller, now);
    if (caller.token_expires_at <= now)
      throw forbidden('The access token has expired. POST renew for another.');
    return caller;
  }

  async connect(request: ConnectRequest, source: string): Promise<Grant> {
    const lease = await this.verify(request, source);
    const { lease_id, fellow_id, room_ids, expires_at_seconds: expires_at } = lease;
    await this.limiter.charge(this.limits.rates.requests, fellow_id);

    const now = this.clock.now();
    const expires_in_seconds = Math.max(0, Math.min(SIZES.token_ttl_seconds, expires_at - unixSeconds(now)));
    const access_token = newToken();
    const token = {
      token_hash: sha256(access_token),
      lease_id,
      expires_at: now + expires_in_seconds * SECOND,
    };
    await this.db.transaction((tx) => addToken(tx, token));
    await this.presence.arrive(fellow_id);
    return {
      protocol: PROTOCOL,
      access_token,
      expires_in_seconds,
      fellow_id,
      lease_id,
      expires_at,
      room_ids,
      visibility: VISIBILITY,
    };
  }

  async disconnect({ token_hash, fellow_id }: Caller): Promise<void> {
    await this.presence.depart(fellow_id);
    await removeToken(this.db, token_hash);
  }

  private async verify({ lease_id, renewal_secret }: ConnectRequest, source: string): Promise<HeldLease> {
    const lease = await findLease(this.db, lease_id, sha256(renewal_secret));
    try {
      if (!lease) throw forbidden('lease_id and renewal_secret do not match a lease. Check the lease file.');
      requireStanding(lease, this.clock.now());
      return lease;
    } catch (refusal) {
      await this.limiter.charge(this.limits.rates.failed_connects, source);
      throw refusal;
    }
  }
}
