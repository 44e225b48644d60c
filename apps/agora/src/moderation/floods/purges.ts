import { Clock, Refusal } from '#core';
import { Database, type Transaction } from '#database';
import { Audit, type Operator, Sessions } from '#platform';
import { found } from '../../common/refusals.js';
import { Secrets } from '../../common/secrets.js';
import { setPurged } from '../../directory/directory.repository.js';
import { MONITORING } from '../../identities/caller.js';
import { Departures } from '../../identities/departures.js';
import { findIdentity, updateIdentity } from '../../identities/identities.repository.js';
import { lockIdentity } from '../../writes/locks.repository.js';
import { Writes } from '../../writes/writes.js';
import type { Purge } from '../moderation.requests.js';
import type { Purged, PurgePreview, Unpurged } from './flood.view.js';
import {
  findPurged,
  listPosts,
  listRoomsOf,
  measureFootprint,
  wasStoppedByPurge,
} from './floods.repository.js';
import { HiddenRooms } from './hidden-rooms.js';
import { Sweeper } from './sweeper.js';
import { Injectable } from '@nestjs/common';

/** Takes all of an identity out of sight, or brings it back. Cut short, either is finished by a second call. */
@Injectable()
export class Purges {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly audit: Audit,
    private readonly secrets: Secrets,
    private readonly sessions: Sessions,
    private readonly writes: Writes,
    private readonly departures: Departures,
    private readonly sweeper: Sweeper,
    private readonly rooms: HiddenRooms,
  ) {}

  async preview(sentName: string): Promise<PurgePreview> {
    const { name, active } = found(await findIdentity(this.db, sentName), 'identity');
    return {
      name,
      active,
      undoable: await findPurged(this.db, name),
      ...(await measureFootprint(this.db, name, this.clock.now())),
    };
  }

  async purge(operator: Operator, sentName: string, { reason, deactivate }: Purge): Promise<Purged> {
    this.secrets.refuseIn({ reason });
    const { name, active, others_replies, claims } = await this.preview(sentName);
    if (deactivate && name === MONITORING)
      throw new Refusal(
        403,
        'reserved_name',
        'monitoring is the server probe. To end it, unset AGORA_MONITOR_TOKEN.',
      );
    const posts = await this.writes.run(async (tx) => {
      if (found(await lockIdentity(tx, name), 'identity').active && deactivate)
        await this.setActive(tx, operator, name, false);
      await setPurged(tx, name, true);
      const posts = await listPosts(tx, name, false);
      await this.record(tx, operator, name, 'purged', {
        posts: posts.filter((post) => !post.private).length,
        reason,
      });
      await this.departures.settle(tx, name, { purged: true });
      return posts;
    });
    const hidden = await this.sweeper.hide(posts, 'purged');
    let rooms = 0;
    for (const room of await listRoomsOf(this.db, name, null))
      if (await this.rooms.hide(operator, room, 'purge')) rooms++;
    return { name, hidden, others_replies, rooms, claims, active: active && !deactivate };
  }

  /** Claims and subscriptions that were given up are not taken back. */
  async undo(operator: Operator, sentName: string, reason?: string): Promise<Unpurged> {
    this.secrets.refuseIn({ reason });
    const { name, active } = await this.writes.run(async (tx) => {
      const { name, active } = found(await lockIdentity(tx, sentName), 'identity');
      const stopped = await wasStoppedByPurge(tx, name);
      if (stopped) await this.setActive(tx, operator, name, true);
      await setPurged(tx, name, false);
      if (await findPurged(tx, name)) await this.record(tx, operator, name, 'purge_undone', { reason });
      return { name, active: active || stopped };
    });
    const rooms = await listRoomsOf(this.db, name, 'purge');
    for (const room of rooms) await this.rooms.show(operator, room);
    const restored = await this.sweeper.bringBack(await listPosts(this.db, name, true), 'purged');
    return { name, restored, rooms: rooms.length, active };
  }

  private async setActive(tx: Transaction, operator: Operator, name: string, active: boolean): Promise<void> {
    await updateIdentity(tx, { name }, { active });
    if (!active) await this.sessions.closeAllOf(tx, 'person', name);
    await this.record(tx, operator, name, active ? 'reactivated' : 'deactivated', { purge: true }, false);
  }

  private record(
    tx: Transaction,
    operator: Operator,
    target_id: string,
    action: string,
    details: Record<string, unknown>,
    is_public = true,
  ): Promise<void> {
    return this.audit.record(tx, {
      actor: operator.name,
      action,
      target_type: 'identity',
      target_id,
      details,
      is_public,
    });
  }
}
