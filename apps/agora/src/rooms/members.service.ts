import { Database, type Transaction } from '#database';
import { Audit, Cursors, type Operator, type Page, type PageRequest } from '#platform';
import { Injectable } from '@nestjs/common';
import { type Audience, OPERATOR } from '../access/audience.js';
import { found } from '../common/refusals.js';
import { asSender, type Member } from '../identities/caller.js';
import { Departures } from '../identities/departures.js';
import { findKnownIdentity } from '../identities/identities.repository.js';
import { lockIdentity } from '../writes/locks.repository.js';
import { Writes } from '../writes/writes.js';
import { findMembers, isMember, setMember } from './members.repository.js';
import type { Membership, MemberView } from './room.view.js';
import { findRoom } from './rooms.repository.js';
import { enforceManager } from './rooms.service.js';

@Injectable()
export class MembersService {
  constructor(
    private readonly db: Database,
    private readonly cursors: Cursors,
    private readonly audit: Audit,
    private readonly writes: Writes,
    private readonly departures: Departures,
  ) {}

  async list(
    sentRoom: string,
    query: PageRequest & { q?: string },
    audience: Audience,
  ): Promise<Page<MemberView>> {
    const { room } = found(await findRoom(this.db, audience, sentRoom.toLowerCase()), 'room');
    return this.cursors.page(query, {
      scope: `members ${room}`,
      fetch: (after: [string] | null, limit) => findMembers(this.db, room, after?.[0] ?? '', limit, query.q),
      position: ({ name }): [string] => [name],
      shape: (member) => member,
    });
  }

  /** Anyone may leave. A retry gives the membership as it now stands. */
  async set(caller: Member, sentRoom: string, sentName: string, member: boolean): Promise<Membership> {
    const request = ['set member', sentRoom.toLowerCase(), sentName.toLowerCase(), member];
    const work = async (tx: Transaction): Promise<Omit<Membership, 'member'>> => {
      await lockIdentity(tx, sentName);
      const room = found(await findRoom(tx, caller, sentRoom.toLowerCase(), { hold: true }), 'room');
      if (member || sentName.toLowerCase() !== caller.name.toLowerCase())
        await enforceManager(tx, caller, room);
      const { name } = found(await findKnownIdentity(tx, asSender(caller), sentName), 'identity');
      return this.change(tx, caller.name, { room: room.room, name, member });
    };
    const { ids, replayed } = await this.writes.unheld(caller, request, work, 'ordered');
    return { ...ids, member: replayed ? await isMember(this.db, ids.room, ids.name) : member };
  }

  setByOperator(
    operator: Operator,
    sentRoom: string,
    sentName: string,
    member: boolean,
  ): Promise<Membership> {
    return this.writes.run(async (tx) => {
      const { name } = found(await lockIdentity(tx, sentName), 'identity');
      const { room } = found(await findRoom(tx, OPERATOR, sentRoom.toLowerCase(), { hold: true }), 'room');
      return this.change(tx, operator.name, { room, name, member });
    });
  }

  private async change(tx: Transaction, actor: string, membership: Membership): Promise<Membership> {
    const { room, name, member } = membership;
    if (!(await setMember(tx, room, name, member))) return membership;
    const action = member ? 'member_added' : 'member_removed';
    await this.audit.record(tx, {
      actor,
      action,
      target_type: 'identity',
      target_id: name,
      details: { room },
    });
    if (!member) await this.departures.settle(tx, name);
    return membership;
  }
}
