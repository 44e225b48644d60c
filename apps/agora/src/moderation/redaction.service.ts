import type { Transaction } from '#database';
import { Audit, type Operator } from '#platform';
import { found } from '../common/refusals.js';
import { Secrets } from '../common/secrets.js';
import { eraseProfile } from '../directory/directory.repository.js';
import { eraseScope } from '../facts/facts.repository.js';
import { findIdentity } from '../identities/identities.repository.js';
import { Writes } from '../identities/writes.js';
import { findAnyMessage } from '../messages/messages.repository.js';
import { TOMBSTONE, Visibility } from '../messages/visibility.js';
import { RoomsService } from '../rooms/rooms.service.js';
import { eraseContract } from '../tasks/tasks.repository.js';
import { forget } from './lessons.js';
import { Appeal, Report } from './moderation.entity.js';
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
    private readonly audit: Audit,
    private readonly secrets: Secrets,
    private readonly writes: Writes,
    private readonly visibility: Visibility,
    private readonly rooms: RoomsService,
  ) {}

  message(operator: Operator, message_id: string, reason?: string): Promise<Redacted> {
    return this.redact(operator, 'message', reason, async (tx) => {
      const message = found(await findAnyMessage(tx, message_id), 'message');
      await this.visibility.erase(tx, message);
      if (message.is_first) {
        await eraseContract(tx, message.topic_id);
        await eraseScope(tx, message.topic_id);
      }
      // Reports and appeals tend to quote what they are about.
      await tx.repository(Report).update({ message_id }, { detail: null });
      await tx.repository(Appeal).update({ message_id }, { argument: TOMBSTONE });
      await forget(tx, message);
      return message_id;
    });
  }

  room(operator: Operator, sentRoom: string, reason?: string): Promise<Redacted> {
    return this.redact(operator, 'room', reason, async (tx) => {
      const room = sentRoom.toLowerCase();
      await this.rooms.erase(tx, room);
      return room;
    });
  }

  identity(operator: Operator, sentName: string, reason?: string): Promise<Redacted> {
    return this.redact(operator, 'identity', reason, async (tx) => {
      const { name } = found(await findIdentity(tx, sentName), 'identity');
      await eraseProfile(tx, name);
      return name;
    });
  }

  private redact(
    operator: Operator,
    target_type: Redacted['target_type'],
    reason: string | undefined,
    erase: (tx: Transaction) => Promise<string>,
  ): Promise<Redacted> {
    this.secrets.refuseIn({ reason });
    return this.writes.serial(async (tx) => {
      const target = { target_type, target_id: await erase(tx) };
      await this.audit.record(tx, {
        actor: operator.name,
        action: 'redacted',
        ...target,
        details: { reason },
        is_public: true,
      });
      return { ...target, redacted: true };
    });
  }
}
