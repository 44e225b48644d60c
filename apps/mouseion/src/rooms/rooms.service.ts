import { Clock } from '#core';
import { Database } from '#database';
import { Audit, type Page } from '#platform';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { conflict, notFound } from '../common/common.view.js';
import { ListedQuery, Listings } from '../common/listings.js';
import { SecretCheck } from '../common/secret-check.js';
import { isServerPaused, pauseServer } from '../common/state.repository.js';
import type { NewRoomRequest, PauseRequest } from './room.requests.js';
import { type PauseView, type RoomView, showRoom } from './room.view.js';
import { addRoom, pauseRoom } from './rooms.repository.js';

/** Rooms as a steward runs them. */
@Injectable()
export class RoomsService implements OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly audit: Audit,
    private readonly listings: Listings,
    private readonly secrets: SecretCheck,
  ) {}

  async onModuleInit(): Promise<void> {
    await addRoom(this.db, 'agora', 'Shared Agora', this.clock.now());
  }

  create(actor: string, request: NewRoomRequest): Promise<RoomView> {
    this.secrets.refuseIn(request);
    return this.db.transaction(async (tx) => {
      const room = await addRoom(tx, request.room_id, request.title.trim(), this.clock.now());
      if (!room) throw conflict('A room has this room_id already, perhaps in another case. Choose another.');
      await this.audit.record(tx, {
        actor,
        action: 'room.create',
        target_type: 'room',
        target_id: room.room_id,
      });
      return showRoom(room);
    });
  }

  pause(actor: string, { paused, room_id }: PauseRequest): Promise<PauseView> {
    return this.db.transaction(async (tx) => {
      if (!room_id) await pauseServer(tx, paused);
      else if (!(await pauseRoom(tx, room_id, paused))) throw notFound('room', 'rooms');
      const target_type = room_id ? 'room' : 'server';
      const action = `${target_type}.${paused ? 'pause' : 'resume'}`;
      await this.audit.record(tx, { actor, action, target_type, target_id: room_id ?? 'mouseion' });
      return { paused, room_id: room_id ?? null };
    });
  }

  async pauseState(): Promise<PauseView> {
    return { paused: await isServerPaused(this.db), room_id: null };
  }

  list(request: ListedQuery): Promise<Page<RoomView>> {
    return this.listings.page(request, {
      table: 'rooms',
      key: 'room_id',
      sought: ['title'],
      shape: showRoom,
    });
  }
}
