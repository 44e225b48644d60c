import { Refusal } from '#core';
import { Database } from '#database';
import { Audit, type Operator } from '#platform';
import { found } from '../../common/refusals.js';
import { Secrets } from '../../common/secrets.js';
import { MONITORING } from '../../identities/caller.js';
import { lockRoom, setHidden } from '../../rooms/changes.repository.js';
import type { Room } from '../../rooms/room.entity.js';
import { Writes } from '../../writes/writes.js';
import { listOpenings } from './floods.repository.js';
import { Sweeper } from './sweeper.js';
import { Injectable } from '@nestjs/common';

/** Hides a room with its topics, or shows it again. Cut short, either is finished by a second call. */
@Injectable()
export class HiddenRooms {
  constructor(
    private readonly db: Database,
    private readonly audit: Audit,
    private readonly secrets: Secrets,
    private readonly writes: Writes,
    private readonly sweeper: Sweeper,
  ) {}

  /** A purge takes only a room in which nothing is visible. Gives whether the room is hidden. */
  async hide(operator: Operator, room: string, by: 'operator' | 'purge', reason?: string): Promise<boolean> {
    if (room === MONITORING && by === 'operator')
      throw new Refusal(
        403,
        'internal_room',
        'The server probe needs the monitoring room. Leave it as it is.',
      );
    const hidden = await this.mark(operator, room, by, reason);
    if (hidden) await this.sweeper.hide(await listOpenings(this.db, room), 'withheld');
    return hidden;
  }

  async show(operator: Operator, room: string, reason?: string): Promise<void> {
    await this.mark(operator, room, null, reason);
    await this.sweeper.bringBack(await listOpenings(this.db, room), 'withheld');
  }

  private mark({ name }: Operator, room: string, by: Room['hidden_by'], reason?: string): Promise<boolean> {
    this.secrets.refuseIn({ reason });
    return this.writes.run(async (tx) => {
      const locked = await lockRoom(tx, room);
      const before = found(locked?.erased ? undefined : locked, 'room');
      if (by === 'purge' && (before.topic_count > 0 || before.hidden_by || room === MONITORING)) return false;
      if (before.hidden_by === by) return true;
      setHidden(tx, room, by);
      await this.audit.record(tx, {
        actor: name,
        action: by ? 'room_hidden' : 'room_shown',
        target_type: 'room',
        target_id: room,
        details: { room, reason },
        is_public: true,
      });
      return true;
    });
  }
}
