import { SECOND } from '#core';
import { Database, type Transaction } from '#database';
import { Jobs } from '#platform';
import { EventLog } from '../events/event-log.js';
import {
  dropCursor,
  findAnyCursor,
  findCursor,
  saveCursor,
  type Scene,
} from '../events/events.repository.js';
import { SYSTEM } from '../identities/caller.js';
import { findReplies } from './changes.repository.js';
import type { Message } from './message.entity.js';
import { lockAnyTopics } from './messages.repository.js';
import { Injectable } from '@nestjs/common';

/** Events are stored while every other writer waits, so a long topic's older replies follow in the background. */
export const TOLD_AT_ONCE = 2000;

/** With a topic's ID, the name of a cursor: the replies before it have yet to be told of. */
const UNTOLD = 'untold ';

/** Tells the log that messages have been hidden or shown again. */
@Injectable()
export class Herald {
  constructor(
    private readonly db: Database,
    private readonly log: EventLog,
    jobs: Jobs,
  ) {
    jobs.register({
      name: 'tell-of-long-topics',
      every: 5 * SECOND,
      run: (stopping) => this.catchUp(stopping),
    });
  }

  tell(tx: Transaction, { room, private: isPrivate, topic_id }: Scene, ids: string[], shown: boolean): void {
    const what = {
      types: [shown ? 'message.restored' : 'message.hidden'],
      room,
      private: isPrivate,
      topic_id,
      actor: SYSTEM,
    };
    if (ids.length > 0)
      this.log.record(
        tx,
        ids.map((message_id) => ({ ...what, message_id })),
      );
  }

  /** Of those that go with their topic, which is locked. */
  async tellOfReplies(
    tx: Transaction,
    topic: Scene,
    shown: boolean,
    before = Number.MAX_SAFE_INTEGER,
  ): Promise<void> {
    const replies = await findReplies(tx, topic.topic_id, before, TOLD_AT_ONCE);
    const [name, oldest] = [UNTOLD + topic.topic_id, replies.at(-TOLD_AT_ONCE)];
    await (oldest ? saveCursor(tx, name, oldest.seq) : dropCursor(tx, name));
    this.tell(
      tx,
      topic,
      replies.map(({ message_id }) => message_id),
      shown,
    );
  }

  /** Whether this reply has yet to follow its topic in the log. */
  async owes(tx: Transaction, { topic_id, seq }: Pick<Message, 'topic_id' | 'seq'>): Promise<boolean> {
    return seq < (await findCursor(tx, UNTOLD + topic_id));
  }

  private async catchUp(stopping: AbortSignal): Promise<void> {
    while (!stopping.aborted) {
      const name = await findAnyCursor(this.db, UNTOLD);
      if (!name) return;
      await this.db.transaction(async (tx) => {
        const [topic] = await lockAnyTopics(tx, [name.slice(UNTOLD.length)]);
        if (topic) await this.tellOfReplies(tx, topic, topic.visible, await findCursor(tx, name));
        else await dropCursor(tx, name);
      });
    }
  }
}
