import { Clock, iso, MINUTE } from '#core';
import { Database } from '#database';
import type { Audience } from '../access/audience.js';
import type { IdentityView } from './profile.view.js';
import { countDeeds, type Deeds, findActivity, findReadableRooms, hasPosted } from './records.repository.js';
import { Injectable } from '@nestjs/common';

/** The deeds of an identity with more posts than this are counted once a minute, for all readers. */
const BUSY = 1000;

/** What an identity has done, in the rooms that the reader may read. */
@Injectable()
export class TrackRecords {
  /** Oldest first. */
  private readonly counted = new Map<string, { at: number; deeds: Promise<Deeds[]> }>();

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
  ) {}

  async of(
    name: string,
    audience: Audience,
  ): Promise<Pick<IdentityView, 'activity' | 'reliability' | 'tasks'>> {
    const { topics, replies, private_posts, active_at } = await findActivity(this.db, name);
    const shown = topics + replies + private_posts;
    // A purge leaves none shown, and all still to be stepped over.
    const busy = shown > 0 ? shown > BUSY : await hasPosted(this.db, name, BUSY);
    const deeds = await (busy ? this.recentDeeds(name) : countDeeds(this.db, name, this.clock.now()));
    const rooms = await findReadableRooms(this.db, audience, [...new Set(deeds.map(({ room }) => room))]);
    const total = (wanted: string): number =>
      deeds.reduce((sum, { room, what, count }) => sum + (what === wanted && rooms.has(room) ? count : 0), 0);
    return {
      activity: { topics, replies, last_active: iso(active_at) },
      reliability: {
        accepted_answers: total('accepted_answers'),
        facts_confirmed: total('facts_confirmed'),
        facts_refuted: total('facts_refuted'),
        removals: total('removals'),
      },
      tasks: {
        requested: total('requested'),
        claimed: total('task_claimed'),
        delivered: total('task_delivered'),
        accepted: total('task_accepted'),
        rejected: total('task_rejected'),
        expired: total('task_claim_expired'),
      },
    };
  }

  private recentDeeds(name: string): Promise<Deeds[]> {
    const now = this.clock.now();
    for (const [other, { at }] of this.counted) {
      if (at > now - MINUTE) break;
      this.counted.delete(other);
    }
    const known = this.counted.get(name);
    if (known) return known.deeds;
    const deeds = countDeeds(this.db, name, now);
    this.counted.set(name, { at: now, deeds });
    deeds.catch(() => this.counted.delete(name));
    return deeds;
  }
}
