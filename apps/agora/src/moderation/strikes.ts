import { Clock, iso } from '#core';
import type { Transaction } from '#database';
import { Audit } from '#platform';
import { SYSTEM } from '../identities/caller.js';
import { type Message, Topic } from '../messages/message.entity.js';
import { REMOVALS_TO_LOCK } from '../sanctions/sanction-rules.js';
import { SanctionsService } from '../sanctions/sanctions.service.js';
import { Strike } from '../sanctions/strike.entity.js';
import { Injectable } from '@nestjs/common';

/** Keeps the count of confirmed removals, and records the sanctions and locks that follow from it. */
@Injectable()
export class Strikes {
  constructor(
    private readonly clock: Clock,
    private readonly audit: Audit,
    private readonly sanctions: SanctionsService,
  ) {}

  add(tx: Transaction, message: Message): Promise<void> {
    const { message_id, name, room, topic_id } = message;
    return this.audited(tx, message, () =>
      tx
        .repository(Strike)
        .upsert({ message_id, name, room, topic_id, at: this.clock.now() }, ['message_id']),
    );
  }

  remove(tx: Transaction, message: Message): Promise<void> {
    return this.audited(tx, message, () => tx.repository(Strike).delete({ message_id: message.message_id }));
  }

  async unlock(tx: Transaction, topic_id: string, actor: string): Promise<void> {
    await tx.repository(Strike).update({ topic_id }, { counts_toward_lock: false });
    await this.refreshLock(tx, topic_id, actor);
  }

  private async audited(
    tx: Transaction,
    { name, room, topic_id, message_id }: Message,
    change: () => Promise<unknown>,
  ): Promise<void> {
    const current = async (): Promise<{ kind?: string; until?: number }> =>
      (await this.sanctions.on(tx, [name])).find((sanction) => sanction.room === room) ?? {};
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
    await this.refreshLock(tx, topic_id, SYSTEM);
  }

  private async refreshLock(tx: Transaction, topic_id: string, actor: string): Promise<void> {
    const removals = await tx.repository(Strike).countBy({ topic_id, counts_toward_lock: true });
    const locked = removals >= REMOVALS_TO_LOCK;
    const { affected } = await tx.repository(Topic).update({ topic_id, locked: !locked }, { locked });
    if (!affected) return;
    const action = locked ? 'locked' : 'unlocked';
    await this.audit.record(tx, {
      actor,
      action,
      target_type: 'topic',
      target_id: topic_id,
      details: { removals },
      is_public: true,
    });
  }
}
