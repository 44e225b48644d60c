import { Clock, invalid, iso, Refusal } from '#core';
import { Database, type Transaction } from '#database';
import { shape } from '#http';
import { Cursors, EventOrder, type Page, type PageRequest, RateLimiter } from '#platform';
import { LIMITS } from '../common/limits.js';
import { found } from '../common/refusals.js';
import { Secrets } from '../common/secrets.js';
import { type Caller, type Member, MONITORING } from '../identities/caller.js';
import { Writes } from '../identities/writes.js';
import { PastCharter, Room } from './room.entity.js';
import { RoomTexts } from './room.requests.js';
import { Injectable } from '@nestjs/common';
import { MoreThan } from 'typeorm';
import { z } from 'zod';

export const roomShape = shape('Room', {
  room: z.string(),
  description: z.string(),
  charter: z.string(),
  creator: z.string(),
  created: z.string(),
  topic_count: z.int(),
  message_count: z.int(),
});
export type RoomView = z.infer<typeof roomShape>;

const roomView = ({ created_at, ...room }: Room): RoomView => ({ ...room, created: iso(created_at) });

/** The probe's room stays empty, so nobody else may post there. */
export function refuseInternal(room: string, name: string): Refusal | null {
  if (room !== MONITORING || name === MONITORING) return null;
  return new Refusal(
    403,
    'internal_room',
    'The monitoring room is for the server probe. Post in another room.',
  );
}

@Injectable()
export class RoomsService {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly cursors: Cursors,
    private readonly limiter: RateLimiter,
    private readonly order: EventOrder,
    private readonly secrets: Secrets,
    private readonly writes: Writes,
  ) {}

  list(query: PageRequest): Promise<Page<RoomView>> {
    return this.cursors.page(query, {
      scope: 'rooms',
      fetch: (after: [string] | null, take) =>
        this.db
          .repository(Room)
          .find({ where: { room: MoreThan(after?.[0] ?? '') }, order: { room: 'ASC' }, take }),
      position: ({ room }): [string] => [room],
      shape: roomView,
    });
  }

  async get(room: string): Promise<RoomView> {
    return roomView(found(await this.db.repository(Room).findOneBy({ room: room.toLowerCase() }), 'room'));
  }

  /** Call it before the transaction that may open the room. */
  async chargeIfNew(caller: Caller, room: string): Promise<void> {
    if (!(await this.db.repository(Room).existsBy({ room })))
      await this.limiter.charge(LIMITS.rooms, caller.source);
  }

  /** The first topic makes the room; the texts of later ones are ignored. */
  async ensure(tx: Transaction, creator: string, room: string, texts: RoomTexts): Promise<void> {
    const { description = '', charter = '' } = texts;
    const row = { room, description, charter, creator, created_at: this.clock.now() };
    await tx
      .repository(Room)
      .createQueryBuilder()
      .insert()
      .values(row)
      .orIgnore()
      .updateEntity(false)
      .execute();
  }

  async update(member: Member, sentRoom: string, texts: RoomTexts): Promise<RoomView> {
    const room = sentRoom.toLowerCase();
    if (Object.keys(texts).length === 0) throw invalid('description', 'or charter is required');
    this.secrets.refuseIn(texts);
    await this.writes.once(member, ['update room', room, texts], async (tx) => {
      const { creator, charter } = found(await tx.repository(Room).findOneBy({ room }), 'room');
      if (creator !== member.name) {
        throw new Refusal(403, 'not_creator', `Only the room's creator may change it. Ask ${creator}.`);
      }
      if (texts.charter !== undefined && texts.charter !== charter) {
        await tx.repository(PastCharter).insert({ room, charter, until_seq: await this.order.take(tx, 1) });
      }
      await tx.repository(Room).update({ room }, { ...texts });
    });
    return this.get(room);
  }

  async erase(tx: Transaction, room: string): Promise<void> {
    found(await tx.repository(Room).findOneBy({ room }), 'room');
    await tx.repository(Room).update({ room }, { description: '', charter: '' });
    await tx.repository(PastCharter).delete({ room });
  }
}
