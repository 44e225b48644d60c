import { Clock, invalid, unixSeconds } from '#core';
import { Database, type Transaction } from '#database';
import { Site } from '#http';
import { Audit, newToken, type Page, sha256 } from '#platform';
import { Injectable } from '@nestjs/common';
import { conflict, notFound, wireId } from '../common/common.view.js';
import { Listings } from '../common/listings.js';
import { SecretCheck } from '../common/secret-check.js';
import { findFellow } from '../fellows/fellows.repository.js';
import { findRooms } from '../rooms/rooms.repository.js';
import { type Lease, leaseState } from './lease.entity.js';
import type { LeaseQuery, LeaseRequest } from './lease.requests.js';
import { type IssuedLease, type LeaseView, showLease } from './lease.view.js';
import {
  addLease,
  findLease,
  LEASES,
  type ListedLease,
  lockLease,
  markRevoked,
} from './leases.repository.js';

type Terms = Pick<
  Lease,
  'fellow_id' | 'room_ids' | 'expires_at_seconds' | 'authorization_ref' | 'rotated_from'
>;

@Injectable()
export class LeasesService {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly site: Site,
    private readonly audit: Audit,
    private readonly listings: Listings,
    private readonly secrets: SecretCheck,
  ) {}

  issue(actor: string, request: LeaseRequest): Promise<IssuedLease> {
    const { fellow_id, expires_at, authorization_ref } = request;
    const now = unixSeconds(this.clock.now());
    if (expires_at <= now)
      throw invalid('expires_at', `must be in the future, in Unix seconds; it is now ${now}`);
    this.secrets.refuseIn(request);
    const room_ids = [...new Set(request.room_ids)];
    return this.db.transaction(async (tx) => {
      const fellow = await findFellow(tx, fellow_id);
      if (!fellow) throw notFound('Fellow', 'fellows');
      if (fellow.suspended) throw conflict('This Fellow is suspended. Reinstate the Fellow first.');
      const rooms = await findRooms(tx, room_ids);
      const unknown = room_ids.find((id) => !rooms.some(({ room_id }) => room_id === id));
      if (unknown) throw notFound(`room as ${JSON.stringify(unknown)}`, 'rooms');
      return this.create(tx, actor, {
        fellow_id,
        room_ids,
        expires_at_seconds: expires_at,
        authorization_ref,
        rotated_from: null,
      });
    });
  }

  revoke(actor: string, lease_id: string): Promise<LeaseView> {
    return this.db.transaction(async (tx) => {
      const lease = await this.lock(tx, lease_id);
      if (lease.revoked_at === null) await this.end(tx, actor, lease);
      return showLease(await findLease(tx, lease_id), this.clock.now());
    });
  }

  rotate(actor: string, lease_id: string): Promise<IssuedLease> {
    return this.db.transaction(async (tx) => {
      const lease = await this.lock(tx, lease_id);
      const state = leaseState(lease, this.clock.now());
      if (state !== 'active') {
        const { replaced_by } = await findLease(tx, lease_id);
        throw conflict(
          replaced_by
            ? `This lease was rotated, and ${replaced_by} replaces it. If the new lease's file was lost, rotate that one.`
            : `This lease is ${state}, so it cannot be rotated. Issue a new one.`,
        );
      }
      await this.end(tx, actor, lease);
      return this.create(tx, actor, { ...lease, rotated_from: lease_id });
    });
  }

  list(query: LeaseQuery): Promise<Page<LeaseView>> {
    return this.listings.page<ListedLease, LeaseView>(query, {
      ...LEASES,
      where: { fellow_id: query.fellow_id },
      shape: (lease) => showLease(lease, this.clock.now()),
    });
  }

  private async lock(tx: Transaction, lease_id: string): Promise<Lease> {
    const lease = await lockLease(tx, lease_id);
    if (!lease) throw notFound('lease', 'leases');
    return lease;
  }

  private async end(tx: Transaction, actor: string, lease: Lease): Promise<void> {
    lease.revoked_at = this.clock.now();
    await markRevoked(tx, lease);
    await this.audit.record(tx, {
      actor,
      action: 'lease.revoke',
      target_type: 'lease',
      target_id: lease.lease_id,
    });
  }

  private async create(tx: Transaction, actor: string, terms: Terms): Promise<IssuedLease> {
    const { fellow_id, room_ids, expires_at_seconds: expires_at, rotated_from } = terms;
    const created_at = this.clock.now();
    const lease_id = wireId('AL', created_at);
    const renewal_secret = newToken();
    await addLease(tx, {
      ...terms,
      lease_id,
      secret_hash: sha256(renewal_secret),
      issued_by: actor,
      created_at,
      revoked_at: null,
    });
    await this.audit.record(tx, {
      actor,
      action: rotated_from ? 'lease.rotate' : 'lease.issue',
      target_type: 'lease',
      target_id: lease_id,
      details: { fellow_id, room_ids, expires_at, rotated_from },
    });
    return { lease: { origin: this.site.origin, fellow_id, lease_id, renewal_secret }, expires_at, room_ids };
  }
}
