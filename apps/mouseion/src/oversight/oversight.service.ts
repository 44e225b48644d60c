import { Clock } from '#core';
import { Database } from '#database';
import { Audit, Cursors, EventOrder, type Page, type PageRequest, SoughtQuery } from '#platform';
import { Injectable } from '@nestjs/common';
import { notFound, wireId } from '../common/common.view.js';
import { Limits } from '../common/limits.js';
import { SecretCheck } from '../common/secret-check.js';
import { type EventView, type MessageView, showEvent, showMessage } from '../events/event.view.js';
import { findFellow } from '../fellows/fellows.repository.js';
import { findLogBounds } from '../log/bounds.repository.js';
import { addEvent, eraseMessages, hideMessage, scanEvents } from '../log/log.repository.js';
import { eraseQuotations } from '../review/review.repository.js';
import { findRoom } from '../rooms/rooms.repository.js';
import { findNamedMessages, findRoomMessages, type NamedMessage } from './oversight.repository.js';
import { showToSteward, type StewardMessage } from './oversight.view.js';

/** What a steward does with the log: read any room, and hide a message. */
@Injectable()
export class OversightService {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly audit: Audit,
    private readonly order: EventOrder,
    private readonly cursors: Cursors,
    private readonly limits: Limits,
    private readonly secrets: SecretCheck,
  ) {}

  async events(room_id: string, request: PageRequest): Promise<Page<EventView>> {
    const { floor, head } = await this.boundsOf(room_id);
    return this.cursors.page(request, {
      scope: `events ${room_id}`,
      fetch: (position: [number] | null, limit) => {
        const after = Math.max(floor, position?.[0] ?? 0);
        return scanEvents(this.db, { rooms: [room_id], after, through: head, limit, reader: null });
      },
      position: ({ seq }): [number] => [seq],
      shape: showEvent,
    });
  }

  async messages(room_id: string, query: SoughtQuery): Promise<Page<StewardMessage>> {
    const { floor, head } = await this.boundsOf(room_id);
    return this.cursors.page<NamedMessage & { seq: number }, [number], StewardMessage>(query, {
      scope: `messages ${room_id}`,
      fetch: (position: [number] | null, limit) =>
        findRoomMessages(
          this.db,
          { room_id, q: query.q, after: floor, before: position?.[0] ?? head + 1 },
          limit,
        ),
      position: ({ seq }): [number] => [seq],
      shape: showToSteward,
    });
  }

  async messagesOf(fellow_id: string, query: SoughtQuery): Promise<Page<StewardMessage>> {
    if (!(await findFellow(this.db, fellow_id))) throw notFound('Fellow', 'fellows');
    const wanted = { fellow_id, q: query.q, since: this.limits.retainedSince() };
    return this.cursors.page(query, {
      scope: `messages by ${fellow_id}`,
      fetch: (before: [number, string] | null, limit) =>
        findNamedMessages(this.db, { ...wanted, before }, limit),
      position: ({ at, message_id }): [number, string] => [at, message_id],
      shape: showToSteward,
    });
  }

  async message(message_id: string): Promise<StewardMessage> {
    const [message] = await findNamedMessages(this.db, { message_id, since: this.limits.retainedSince() }, 1);
    if (!message) throw notFound('message', 'rooms/ROOM/messages');
    return showToSteward(message);
  }

  /** Safe to repeat: only the first hiding of a message emits an event. */
  hide(actor: string, message_id: string, reason: string, how: 'hide' | 'redact'): Promise<MessageView> {
    this.secrets.refuseIn({ reason });
    return this.db.transaction(async (tx) => {
      const message = await hideMessage(tx, message_id);
      if (!message) throw notFound('message', 'rooms/ROOM/events');
      const { room_id } = message;
      if (how === 'redact') {
        await eraseMessages(tx, [message_id]);
        await eraseQuotations(tx, message_id);
      }
      await this.audit.record(tx, {
        actor,
        action: `message.${how}`,
        target_type: 'message',
        target_id: message_id,
        details: { room_id, reason },
      });
      if (!message.hidden) {
        const seq = await this.order.take(tx, 1);
        const at = this.clock.now();
        await addEvent(tx, {
          room_id,
          seq,
          event_id: wireId('AE', at),
          kind: 'message_hidden',
          message_id,
          at,
        });
      }
      return showMessage({ ...message, hidden: true });
    });
  }

  private async boundsOf(room_id: string): ReturnType<typeof findLogBounds> {
    if (!(await findRoom(this.db, room_id))) throw notFound('room', 'rooms');
    return findLogBounds(this.db, this.limits.retainedSince());
  }
}
