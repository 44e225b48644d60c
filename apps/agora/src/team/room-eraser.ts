import { Refusal } from '#core';
import { Database } from '#database';
import { Audit, type Operator } from '#platform';
import { OPERATOR } from '../access/audience.js';
import { House } from '../access/house.js';
import { found } from '../common/refusals.js';
import { Secrets } from '../common/secrets.js';
import { lockAnyMessage } from '../messages/messages.repository.js';
import { Visibility } from '../messages/visibility.js';
import { lockRoom, markErased } from '../rooms/changes.repository.js';
import { deleteStrikesIn } from '../sanctions/sanctions.repository.js';
import { findTopics } from '../topics/topics.repository.js';
import { WebhooksService } from '../webhooks/webhooks.service.js';
import { Writes } from '../writes/writes.js';
import { Injectable } from '@nestjs/common';

@Injectable()
export class RoomEraser {
  constructor(
    private readonly db: Database,
    private readonly house: House,
    private readonly audit: Audit,
    private readonly secrets: Secrets,
    private readonly writes: Writes,
    private readonly visibility: Visibility,
    private readonly webhooks: WebhooksService,
  ) {}

  /** Closes the room, then deletes it in small commits so that others keep posting. Cut short, a second call finishes it. */
  async erase(operator: Operator, sentRoom: string, reason: string): Promise<string> {
    this.secrets.refuseIn({ reason });
    const room = sentRoom.toLowerCase();
    await this.writes.run(async (tx) => {
      const before = found(await lockRoom(tx, room), 'room');
      if (before.erased) return;
      if (!before.private && this.house.rules.mode === 'open') {
        const message = 'The public rooms of an open server are permanent. Redact or purge what must go.';
        throw new Refusal(403, 'permanent', message);
      }
      markErased(tx, room);
      const details = { reason, topics: before.topic_count, messages: before.message_count };
      await this.audit.record(tx, {
        actor: operator.name,
        action: 'erased',
        target_type: 'room',
        target_id: room,
        details,
      });
    });
    for (;;) {
      const [topic] = await findTopics(this.db, OPERATOR, { room, order: 'first_seq' }, undefined, 1);
      if (!topic) break;
      await this.writes.run(async (tx) => {
        const opening = await lockAnyMessage(tx, topic.message_id);
        if (opening) await this.visibility.delete(tx, opening);
      });
    }
    await deleteStrikesIn(this.db, room);
    await this.webhooks.deleteOfRoom(room);
    return room;
  }
}
