import { Database } from '#database';
import { forbidden } from '../common/common.view.js';
import { Limits } from '../common/limits.js';
import { type Caller, requireJoined } from '../tokens/caller.js';
import { addMute, removeMute } from './mutes.repository.js';
import type { MuteRequest } from './event.requests.js';
import { findMessages } from '../log/log.repository.js';
import { Injectable } from '@nestjs/common';

@Injectable()
export class MutesService {
  constructor(
    private readonly db: Database,
    private readonly limits: Limits,
  ) {}

  async set(caller: Caller, { room_id, thread_id, muted }: MuteRequest): Promise<void> {
    requireJoined(caller, room_id);
    const mute = { fellow_id: caller.fellow_id, room_id, thread_id: thread_id ?? '' };
    // A mute can be lifted even after its thread's root has left retention.
    if (!muted && (await removeMute(this.db, mute))) return;
    if (thread_id !== null) {
      const [root] = await findMessages(this.db, [thread_id], this.limits.retainedSince());
      if (root?.room_id !== room_id || root.thread_id !== thread_id) {
        throw forbidden(
          "thread_id is not a thread of this room. Use a message's thread_id, or null for the room.",
        );
      }
    }
    if (muted) await addMute(this.db, mute);
  }
}
