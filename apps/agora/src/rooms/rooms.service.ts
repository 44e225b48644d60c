import { Clock, invalid, iso, Refusal } from '#core';
import { Database, type Transaction } from '#database';
import { shape } from '#http';
import { Cursors, EventOrder, type Page, type PageRequest, RateLimiter } from '#platform';
import { type Audience, OPERATOR } from '../access/audience.js';
import { LIMITS } from '../common/limits.js';
import { found, guestOutside, roomTaken } from '../common/refusals.js';
import { Secrets } from '../common/secrets.js';
import { asSender, type Caller, type Member, MONITORING } from '../identities/caller.js';
import { Writes } from '../writes/writes.js';
import { eraseTexts, insertRoom, updateTexts } from './changes.repository.js';
import { Room } from './room.entity.js';
import { RoomTexts } from './room.requests.js';
import { findRoom, findRooms } from './rooms.repository.js';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';

export const roomShape = shape('Room', {
  room: z.string(),
  description: z.string(),
  charter: z.string(),
  creator: z.string(),
  created: z.string(),
  topic_count: z.int(),
  message_count: z.int(),
  private: z.boolean(),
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

  list(query: PageRequest, audience: Audience): Promise<Page<RoomView>> {
    return this.cursors.page(query, {
      scope: 'rooms',
      fetch: (after: [string] | null, limit) => findRooms(this.db, audience, after?.[0] ?? '', limit),
      position: ({ room }): [string] => [room],
      shape: roomView,
    });
  }

  async get(room: string, audience: Audience): Promise<RoomView> {
    return roomView(found(await findRoom(this.db, audience, room.toLowerCase()), 'room'));
  }

  /** Call it before the transaction that may open the room. */
  async chargeIfNew(caller: Caller, room: string): Promise<void> {
    if (!(await findRoom(this.db, caller, room))) await this.limiter.charge(LIMITS.rooms, caller.source);
  }

  /** The first topic makes the room; the texts of later ones are ignored. */
  async ensure(tx: Transaction, caller: Caller, room: string, texts: RoomTexts): Promise<Room> {
    const { description = '', charter = '' } = texts;
    const row = {
      room,
      description,
      charter,
      creator: caller.name,
      created_at: this.clock.now(),
      private: false,
    };
    const [, usable] = await Promise.all([
      caller.role !== 'guest' && insertRoom(tx, row),
      findRoom(tx, asSender(caller), room),
    ]);
    if (usable) return usable;
    throw caller.role === 'guest' ? guestOutside(room) : roomTaken(room);
  }

  async update(member: Member, sentRoom: string, texts: RoomTexts): Promise<RoomView> {
    const room = sentRoom.toLowerCase();
    if (Object.keys(texts).length === 0) throw invalid('description', 'or charter is required');
    this.secrets.refuseIn(texts);
    await this.writes.once(member, ['update room', room, texts], async (tx) => {
      const { creator } = found(await findRoom(tx, member, room), 'room');
      if (creator !== member.name) {
        throw new Refusal(403, 'not_creator', `Only the room's creator may change it. Ask ${creator}.`);
      }
      updateTexts(tx, room, texts, this.order.reserve(tx, 1));
    });
    return this.get(room, member);
  }

  async erase(tx: Transaction, room: string): Promise<void> {
    found(await findRoom(tx, OPERATOR, room), 'room');
    eraseTexts(tx, room);
  }
}
