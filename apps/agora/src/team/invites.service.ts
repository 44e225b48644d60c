import { Clock, DAY } from '#core';
import { Database, newId, type Transaction } from '#database';
import { Audit, Cursors, newToken, type Operator, type Page, sha256, SoughtQuery } from '#platform';
import { Injectable } from '@nestjs/common';
import { OPERATOR } from '../access/audience.js';
import { found } from '../common/refusals.js';
import { Secrets } from '../common/secrets.js';
import type { Invite } from '../identities/invite.entity.js';
import { findInvites, insertInvite, markRevoked } from '../identities/invites.repository.js';
import { findRoom } from '../rooms/rooms.repository.js';
import { Writes } from '../writes/writes.js';
import type { NewInvite } from './team.requests.js';
import { type InviteView, inviteView } from './team.view.js';

@Injectable()
export class InvitesService {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly cursors: Cursors,
    private readonly audit: Audit,
    private readonly secrets: Secrets,
    private readonly writes: Writes,
  ) {}

  create(operator: Operator, body: NewInvite): Promise<InviteView & { code: string }> {
    const { uses = 1, expires_in_days = 7, role = 'member', note = null } = body;
    const rooms = [...new Set(body.rooms?.map((room) => room.trim().toLowerCase()))];
    this.secrets.refuseIn(body);
    // It holds a token's shape, so that the check for pasted secrets knows it.
    const code = `invite_${newToken()}`;
    const created_at = this.clock.now();
    const invite = {
      invite_id: newId('inv', created_at),
      code_hash: sha256(code),
      uses,
      used: 0,
      role,
      rooms,
      note,
      created_by: operator.name,
      created_at,
      expires_at: created_at + expires_in_days * DAY,
      revoked: false,
    };
    return this.writes.run(async (tx) => {
      for (const room of rooms) found(await findRoom(tx, OPERATOR, room), 'room', 'rooms');
      await insertInvite(tx, invite);
      await this.record(tx, operator, 'invited', invite);
      return { ...inviteView(invite, created_at), code };
    });
  }

  list(query: SoughtQuery): Promise<Page<InviteView>> {
    return this.cursors.page(query, {
      scope: 'invites',
      fetch: (after: [string] | null, limit) => findInvites(this.db, after?.[0], limit, query.q),
      position: ({ invite_id }): [string] => [invite_id],
      shape: (invite) => inviteView(invite, this.clock.now()),
    });
  }

  /** Those who have joined with it stay. */
  revoke(operator: Operator, id: string): Promise<InviteView> {
    return this.writes.run(async (tx) => {
      const invite = found(await markRevoked(tx, id), 'invite');
      await this.record(tx, operator, 'invite_revoked', invite);
      return inviteView(invite, this.clock.now());
    });
  }

  private record(
    tx: Transaction,
    { name }: Operator,
    action: string,
    { invite_id, uses, role, rooms }: Invite,
  ): Promise<void> {
    return this.audit.record(tx, {
      actor: name,
      action,
      target_type: 'invite',
      target_id: invite_id,
      details: { uses, role, rooms },
    });
  }
}
