import { Clock, iso } from '#core';
import type { Transaction } from '#database';
import { Audit } from '#platform';
import type { Scene } from '../../events/events.repository.js';
import { SYSTEM } from '../../identities/caller.js';
import type { Message } from '../../messages/message.entity.js';
import { REMOVALS_TO_LOCK } from '../../sanctions/sanction-rules.js';
import {
  countTowardLock,
  deleteStrike,
  insertStrike,
  lockSanctions,
  pardonTopic,
} from '../../sanctions/sanctions.repository.js';
import { Visibility } from '../../messages/visibility.js';
import { SanctionsService } from '../../sanctions/sanctions.service.js';
import { Injectable } from '@nestjs/common';

/** Keeps the count of confirmed removals, and records the sanctions and locks that follow from it. */
@Injectable()
export class Strikes {
  constructor(
    private readonly clock: Clock,
    private readonly audit: Audit,
    private readonly sanctions: SanctionsService,
    private readonly visibility: Visibility,
  ) {}

  add(tx: Transaction, message: Message): Promise<void> {
    const { message_id, name, room, topic_id } = message;
    return this.audited(tx, message, () =>
      insertStrike(tx, { message_id, name, room, topic_id, at: this.clock.now() }),
    );
  }

  remove(tx: Transaction, message: Message): Promise<void> {
    return this.audited(tx, message, () => deleteStrike(tx, message.message_id));
  }

  async unlock(tx: Transaction, topic: Scene, actor: string): Promise<void> {
    await pardonTopic(tx, topic.topic_id);
    await this.refreshLock(tx, topic, actor);
  }

  private async audited(
    tx: Transaction,
    { name, room, topic_id, message_id }: Message,
    change: () => Promise<unknown>,
  ): Promise<void> {
    const current = async (): Promise<{ kind?: string; until?: number }> =>
      (await this.sanctions.on(tx, [name])).find((sanction) => sanction.room === room) ?? {};
    lockSanctions(tx, [name]);
    const before = await current();
    await change();
    const { kind, until = null } = await current();
    if (kind !== before.kind || until !== (before.until ?? null)) {
      const action = kind === 'ban' ? 'banned' : kind === 'slow' ? 'slowed' : 'sanction_lifted';
      const details = { room, message_id, until: iso(until) };
      await this.audit.record(tx, {
        actor: SYSTEM,
        action,
        target_type: 'identity',
        target_id: name,
        details,
        is_public: true,
      });
    }
    await this.refreshLock(tx, { topic_id, room }, SYSTEM);
  }

  private async refreshLock(
    tx: Transaction,
    { topic_id, room }: Pick<Scene, 'topic_id' | 'room'>,
    actor: string,
  ): Promise<void> {
    const removals = await countTowardLock(tx, topic_id);
    const locked = removals >= REMOVALS_TO_LOCK;
    if (!(await this.visibility.lock(tx, topic_id, locked))) return;
    const action = locked ? 'locked' : 'unlocked';
    await this.audit.record(tx, {
      actor,
      action,
      target_type: 'topic',
      target_id: topic_id,
      details: { room, removals },
      is_public: true,
    });
  }
}
