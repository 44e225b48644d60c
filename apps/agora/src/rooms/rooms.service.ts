import { Clock, invalid, Refusal } from '#core';
import { Database, type Sql, type Transaction } from '#database';
import { Cursors, EventOrder, type Page, type PageRequest, RateLimiter } from '#platform';
import { Injectable } from '@nestjs/common';
import { type Audience, OPERATOR } from '../access/audience.js';
import { House } from '../access/house.js';
import { LIMITS } from '../common/limits.js';
import { found, guestOutside, roomTaken } from '../common/refusals.js';
import { Secrets } from '../common/secrets.js';
import { asSender, type Caller, type Member, MONITORING } from '../identities/caller.js';
import { Payers } from '../identities/payers.js';
import { Writes } from '../writes/writes.js';
import { eraseTexts, insertRoom, updateTexts } from './changes.repository.js';
import { isMember, setMember } from './members.repository.js';
import { Room } from './room.entity.js';
import { type NewRoomRequest, RoomTexts } from './room.requests.js';
import { type RoomView, roomView } from './room.view.js';
import { findRoom, findRooms, findRoomsNamed } from './rooms.repository.js';

/** The probe's room stays empty, so nobody else may post there. */
export function refuseInternal(room: string, name: string): Refusal | null {
  if (room !== MONITORING || name === MONITORING) return null;
  return new Refusal(
    403,
    'internal_room',
    'The monitoring room is for the server probe. Post in another room.',
  );
}

/** A room is managed by its creator, and by the leads who belong to it. A guest must belong to its own too. */
export async function enforceManager(
  sql: Sql,
  { name, role }: Caller,
  { room, creator }: Room,
): Promise<void> {
  if (name === creator && role !== 'guest') return;
  if ((name === creator || role === 'lead') && (await isMember(sql, room, name))) return;
  if (name === creator) throw guestOutside(room);
  throw new Refusal(
    403,
    'not_creator',
    `Only the room's creator, or a lead in it, may change it. Ask ${creator}.`,
  );
}

@Injectable()
export class RoomsService {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly cursors: Cursors,
    private readonly limiter: RateLimiter,
    private readonly payers: Payers,
    private readonly house: House,
    private readonly order: EventOrder,
    private readonly secrets: Secrets,
    private readonly writes: Writes,
  ) {}

  list(query: PageRequest & { q?: string; room?: string }, audience: Audience): Promise<Page<RoomView>> {
    return this.cursors.page(query, {
      scope: 'rooms',
      fetch: (after: [string] | null, limit, bytes) =>
        findRooms(this.db, audience, { ...query, after: after?.[0] ?? '' }, limit, bytes),
      position: ({ room }): [string] => [room],
      shape: (row) => roomView(row, audience),
    });
  }

  async get(room: string, audience: Audience): Promise<RoomView> {
    return roomView(found(await findRoom(this.db, audience, room.toLowerCase()), 'room'), audience);
  }

  /** Those of the rooms that may be read, in the order given. */
  async among(names: string[], audience: Audience): Promise<RoomView[]> {
    return (await findRoomsNamed(this.db, audience, names)).map((row) => roomView(row, audience));
  }

  /** Call it before the transaction that may open the room. */
  async chargeIfNew(caller: Caller, room: string): Promise<void> {
    if (!(await findRoom(this.db, caller, room)))
      await this.limiter.charge(LIMITS.rooms, this.payers.of(caller.name, caller.source));
  }

  async create(member: Member, body: NewRoomRequest): Promise<RoomView> {
    const { room, description = '', charter = '', private: isPrivate = false } = body;
    this.secrets.refuseIn(body);
    const internal = refuseInternal(room, member.name);
    if (internal) throw internal;
    if (member.role === 'guest')
      throw new Refusal(403, 'guest', 'A guest makes no room. Ask a member to, and to add you.');
    if (isPrivate && this.house.rules.mode === 'open') {
      const message =
        'An open server makes no private room. Ask its operator to set AGORA_ACCESS to invite or private.';
      throw new Refusal(403, 'open_server', message, { field: 'private' });
    }
    await this.writes.once(member, ['create room', body], async (tx) => {
      const row = {
        room,
        description,
        charter,
        creator: member.name,
        created_at: this.clock.now(),
        private: isPrivate,
      };
      if (!(await insertRoom(tx, row))) throw roomTaken(room);
      await setMember(tx, room, member.name, true);
    });
    return this.get(room, member);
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
    const [made, usable] = await Promise.all([
      caller.role !== 'guest' && insertRoom(tx, row),
      findRoom(tx, asSender(caller), room, { hold: true }),
    ]);
    if (made) await setMember(tx, room, caller.name, true);
    if (usable) return usable;
    throw caller.role === 'guest' ? guestOutside(room) : roomTaken(room);
  }

  async update(member: Member, sentRoom: string, texts: RoomTexts): Promise<RoomView> {
    const room = sentRoom.toLowerCase();
    if (Object.keys(texts).length === 0) throw invalid('description', 'or charter is required');
    this.secrets.refuseIn(texts);
    await this.writes.once(member, ['update room', room, texts], async (tx) => {
      await enforceManager(tx, member, found(await findRoom(tx, member, room, { hold: true }), 'room'));
      updateTexts(tx, room, texts, this.order.reserve(tx, 1), this.clock.now());
    });
    return this.get(room, member);
  }

  async erase(tx: Transaction, room: string): Promise<void> {
    found(await findRoom(tx, OPERATOR, room), 'room');
    eraseTexts(tx, room);
  }
}
