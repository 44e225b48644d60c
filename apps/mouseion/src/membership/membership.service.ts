import { Clock } from '#core';
import { Database } from '#database';
import { Limits } from '../common/limits.js';
import { Presence } from '../fellows/presence.js';
import { type Caller, requireJoined, requirePermitted, requireUnpaused } from '../tokens/caller.js';
import type { Room } from '../rooms/room.entities.js';
import {
  type MembershipView,
  type Participants,
  type RoomList,
  showParticipant,
  showRoom,
} from '../rooms/room.view.js';
import { addMember, findParticipants, findRoom, findRooms, removeMember } from '../rooms/rooms.repository.js';
import { Injectable } from '@nestjs/common';

/** Rooms as a Fellow meets them. */
@Injectable()
export class MembershipService {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly limits: Limits,
    private readonly presence: Presence,
  ) {}

  async rooms(caller: Caller): Promise<RoomList> {
    const joined = new Set(caller.joined.map(({ room_id }) => room_id));
    const rooms = await findRooms(this.db, caller.room_ids);
    return {
      rooms: rooms.map((room) => ({ ...showRoom(room), joined: joined.has(room.room_id) })),
      limits: this.limits.published,
      paused: caller.server_paused,
    };
  }

  async join(caller: Caller, room_id: string): Promise<MembershipView> {
    requirePermitted(caller, room_id);
    requireUnpaused(caller, (await findRoom(this.db, room_id)) as Room);
    await addMember(this.db, caller.fellow_id, room_id);
    return { room_id, joined: true };
  }

  async leave(caller: Caller, room_id: string): Promise<MembershipView> {
    requirePermitted(caller, room_id);
    await removeMember(this.db, caller.fellow_id, room_id);
    return { room_id, joined: false };
  }

  async participants(caller: Caller, roomId: string): Promise<Participants> {
    requireJoined(caller, roomId);
    await this.presence.flush();
    const rows = await findParticipants(this.db, roomId);
    return { participants: rows.map((row) => showParticipant(row, this.clock.now())) };
  }
}
