import { Clock, MINUTE } from '#core';
import { Batcher, Database } from '#database';
import { Jobs } from '#platform';
import { purgeBefore } from '../common/purge.repository.js';
import { type Standing, STANDING } from '../common/standing.js';
import type { Envelope } from './envelope.js';
import { Injectable } from '@nestjs/common';

// An envelope is timely for ten minutes at most. The rest allows for replicas whose clocks differ.
const KEPT_FOR = 15 * MINUTE;

/** What is on record for the agent ID of an envelope. */
export interface Registration {
  public_key: string | null;
  standing: Standing;
}

@Injectable()
export class NoncesRepository {
  private readonly batches = new Batcher((envelopes: Envelope[]) => this.burnAll(envelopes));

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    jobs: Jobs,
  ) {
    jobs.register({
      name: 'purge-nonces',
      every: MINUTE,
      run: (stopping) => purgeBefore(db, 'nonces', clock.now() - KEPT_FOR, stopping),
    });
  }

  /** Null for a nonce used before. It commits on its own, so it holds if the request is then refused. */
  burn(envelope: Envelope): Promise<Registration | null> {
    return this.batches.add(envelope);
  }

  private async burnAll(envelopes: Envelope[]): Promise<(Registration | null)[]> {
    // Sorted, so that two replicas lock in one order. Reading the agent here saves each write a round trip.
    const rows = await this.db.prepared<Registration & { agent_id: string; nonce: string }>(
      `WITH burnt AS (
         INSERT INTO abonvero.nonces (agent_id, nonce, created_at)
         SELECT agent_id, nonce, $3 FROM unnest($1::text[], $2::text[]) AS sent(agent_id, nonce) ORDER BY 1, 2
         ON CONFLICT DO NOTHING RETURNING agent_id, nonce)
       SELECT burnt.*, agent.public_key, coalesce(agent.standing, 'unregistered') AS standing
       FROM burnt LEFT JOIN LATERAL (
         SELECT a.public_key, ${STANDING} AS standing FROM abonvero.agents a
         WHERE a.agent_id = burnt.agent_id LIMIT 1) agent ON TRUE`,
      [envelopes.map(({ agent_id }) => agent_id), envelopes.map(({ nonce }) => nonce), this.clock.now()],
    );
    const fresh = new Map(rows.map((row) => [row.agent_id + row.nonce, row]));
    return envelopes.map(({ agent_id, nonce }) => {
      const row = fresh.get(agent_id + nonce);
      // Of two copies in one batch, the second is the replay.
      fresh.delete(agent_id + nonce);
      return row ?? null;
    });
  }
}
