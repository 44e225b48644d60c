import { Clock, SECOND } from '#core';
import { Database, type Transaction } from '#database';
import { EventOrder, Jobs } from '#platform';
import { Departures } from '../identities/departures.js';
import { resolveMentions } from './mentions.js';
import {
  advanceFanOut,
  type Announcement,
  dropSubscriptions,
  findFanOuts,
  findListeners,
  insertFanOuts,
  insertNotices,
  type Listeners,
  type NewFanOut,
  type NewNotice,
  type Notice,
} from './notifications.repository.js';
import { Injectable } from '@nestjs/common';

/** The wake-up key of one inbox. */
export const inboxKey = (name: string): string => `inbox:${name}`;
export const ANY_INBOX_KEY = 'inboxes';

/** Up to this many subscribers are told as a message commits. More are told after it, a few at a time. */
const TOLD_AT_ONCE = 100;
const FAN_OUT = { topics: 4, names: 200 };

/** The only writer of inboxes. */
@Injectable()
export class NotificationsService {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly order: EventOrder,
    departures: Departures,
    jobs: Jobs,
  ) {
    departures.register(dropSubscriptions);
    jobs.register({ name: 'tell-subscribers', every: SECOND, run: (stopping) => this.fanOut(stopping) });
  }

  /**
   * Tells the mentioned and the subscribed of messages that have consecutive places, and gives whom each mention reached.
   * A mention wins over a subscription, and an author's repeat of a reply tells nobody.
   */
  async announce(tx: Transaction, posts: Announcement[], first: number): Promise<(string | undefined)[][]> {
    const created_at = this.clock.now();
    // One more than those told at once, and one for the author.
    const listeners = await findListeners(tx, posts, TOLD_AT_ONCE + 2, created_at);
    const reached = posts.map(({ mentions }, index) =>
      resolveMentions(mentions, listeners[index]?.mentioned ?? []),
    );
    const notices: NewNotice[] = [];
    const fanOuts: NewFanOut[] = [];
    const said = new Set<string>();
    posts.forEach(({ name: sender, topic_id, message_id, digest }, index) => {
      const { subscribed, repeat } = listeners[index] as Listeners;
      const mentioned = [...new Set(reached[index])].filter((name) => name !== undefined);
      if (repeat || (digest !== null && said.has(`${sender} ${digest}`))) return;
      said.add(`${sender} ${digest}`);
      const about = { place: first + index, sender, topic_id, message_id, created_at };
      const skipped = [sender, ...mentioned];
      notices.push({ kind: 'mention', recipients: mentioned.filter((name) => name !== sender), ...about });
      if (subscribed.filter((name) => name !== sender).length > TOLD_AT_ONCE)
        fanOuts.push({ ...about, skipped });
      else
        notices.push({
          kind: 'subscription',
          recipients: subscribed.filter((name) => !skipped.includes(name)),
          ...about,
        });
    });
    this.store(tx, notices);
    if (fanOuts.length > 0) insertFanOuts(tx, fanOuts);
    return reached;
  }

  /** Gives the item's place. */
  deliver(tx: Transaction, recipients: string[], notice: Notice, created_at = this.clock.now()): number {
    const place = this.order.reserve(tx, 1);
    this.store(tx, [{ ...notice, place, recipients, created_at }]);
    return place;
  }

  deliverEach(tx: Transaction, notices: (Notice & { recipients: string[] })[]): void {
    if (notices.length === 0) return;
    const [first, created_at] = [this.order.reserve(tx, notices.length), this.clock.now()];
    this.store(
      tx,
      notices.map((notice, index) => ({ ...notice, place: first + index, created_at })),
    );
  }

  private store(tx: Transaction, notices: NewNotice[]): void {
    const heard = notices.filter(({ recipients }) => recipients.length > 0);
    if (heard.length === 0) return;
    this.order.reserve(tx, 0, [
      ANY_INBOX_KEY,
      ...heard.flatMap(({ recipients }) => recipients.map(inboxKey)),
    ]);
    insertNotices(tx, heard);
  }

  /** Each step takes a new number, since an inbox's cursor may have passed the message's own. */
  private async fanOut(stopping: AbortSignal): Promise<void> {
    for (let busy = true; busy && !stopping.aborted;) {
      busy = await this.db.transaction(async (tx) => {
        const fanOuts = await findFanOuts(tx, FAN_OUT.topics, FAN_OUT.names);
        for (const { seq, next, skipped, sender, topic_id, message_id, created_at } of fanOuts) {
          const recipients = next.filter((name) => !skipped.includes(name));
          this.deliver(tx, recipients, { kind: 'subscription', sender, topic_id, message_id }, created_at);
          advanceFanOut(tx, seq, next[FAN_OUT.names - 1]);
        }
        return fanOuts.length > 0;
      });
    }
  }
}
