import { Clock } from '#core';
import type { Transaction } from '#database';
import { Audit, type Operator } from '#platform';
import { found } from '../../common/refusals.js';
import { Secrets } from '../../common/secrets.js';
import { eraseProfile } from '../../directory/directory.repository.js';
import { findIdentity } from '../../identities/identities.repository.js';
import type { Message } from '../../messages/message.entity.js';
import { lockAnyMessage } from '../../messages/messages.repository.js';
import { TOMBSTONE, Visibility } from '../../messages/visibility.js';
import { RoomsService } from '../../rooms/rooms.service.js';
import { Writes } from '../../writes/writes.js';
import { findAppeal, updateAppeal } from '../cases/appeals.repository.js';
import { Fates } from '../cases/fates.js';
import { closeReports, eraseDetails } from '../cases/reports.repository.js';
import { forget } from '../judges/lessons.repository.js';
import { Injectable } from '@nestjs/common';

export interface Redacted {
  target_type: 'message' | 'room' | 'identity';
  target_id: string;
  redacted: true;
}

/** Erases text for good, wherever it was stored. */
@Injectable()
export class RedactionService {
  constructor(
    private readonly clock: Clock,
    private readonly fates: Fates,
    private readonly audit: Audit,
    private readonly secrets: Secrets,
    private readonly writes: Writes,
    private readonly visibility: Visibility,
    private readonly rooms: RoomsService,
  ) {}

  message(operator: Operator, message_id: string, reason?: string): Promise<Redacted> {
    return this.redact(operator, 'message', reason, async (tx) => {
      const message = found(await lockAnyMessage(tx, message_id), 'message');
      await this.visibility.erase(tx, message);
      await this.closeCase(tx, message);

      // Reports and appeals tend to quote what they are about.
      await eraseDetails(tx, message_id);
      await updateAppeal(tx, message_id, { argument: TOMBSTONE });
      await forget(tx, message);
      return { target_id: message_id, room: message.room };
    });
  }

  room(operator: Operator, sentRoom: string, reason?: string): Promise<Redacted> {
    return this.redact(operator, 'room', reason, async (tx) => {
      const room = sentRoom.toLowerCase();
      await this.rooms.erase(tx, room);
      return { target_id: room, room };
    });
  }

  identity(operator: Operator, sentName: string, reason?: string): Promise<Redacted> {
    return this.redact(operator, 'identity', reason, async (tx) => {
      const { name } = found(await findIdentity(tx, sentName), 'identity');
      await eraseProfile(tx, name);
      return { target_id: name };
    });
  }

  /** Nothing is left to judge. What only reports had hidden shows its tombstone, so that its replies come back. */
  private async closeCase(tx: Transaction, message: Message): Promise<void> {
    const { message_id, classification, standing } = message;
    await closeReports(tx, message, 'confirmed', this.clock.now());
    const appealed = (await findAppeal(tx, { message_id }))?.status === 'pending';
    if (appealed) await updateAppeal(tx, message_id, { status: 'denied' });
    const fate = {
      classification: classification === 'UNJUDGED' ? 'EXEMPT' : classification,
      standing: standing === 'hidden' ? 'published' : standing,
    } as const;
    await this.fates.change(tx, message, fate, appealed ? 'denied' : undefined);
  }

  private redact(
    operator: Operator,
    target_type: Redacted['target_type'],
    reason: string | undefined,
    erase: (tx: Transaction) => Promise<{ target_id: string; room?: string }>,
  ): Promise<Redacted> {
    this.secrets.refuseIn({ reason });
    return this.writes.run(async (tx) => {
      const { target_id, room } = await erase(tx);
      const target = { target_type, target_id };
      await this.audit.record(tx, {
        actor: operator.name,
        action: 'redacted',
        ...target,
        details: { room, reason },
        is_public: true,
      });
      return { ...target, redacted: true };
    });
  }
}
