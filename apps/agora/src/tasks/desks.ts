import { Clock } from '#core';
import type { Transaction } from '#database';
import { EventOrder } from '#platform';
import { House } from '../access/house.js';
import { orThrow } from '../common/refusals.js';
import { EventLog } from '../events/event-log.js';
import type { Happening } from '../events/events.repository.js';
import { SYSTEM } from '../identities/caller.js';
import { Appender } from '../messages/appender.js';
import { resolveTopic, setAwake } from '../messages/changes.repository.js';
import type { TopicState } from '../messages/messages.repository.js';
import { activeAt } from '../messages/read-only.js';
import { addSubscriptions } from '../notifications/notifications.repository.js';
import { NotificationsService } from '../notifications/notifications.service.js';
import { Desk } from './desk.js';
import { insertSteps, insertTasks, lockTasks, updateTasks } from './desk.repository.js';
import { blockersOf, isOutOfAttempts, isReady } from './task-states.js';
import type { HeldTask } from './task.entity.js';
import { Injectable } from '@nestjs/common';

/** The wake-up keys: of any task that becomes ready, and of one that is sent back to a worker. */
export const READY_KEY = 'ready';
export const reworkKey = (name: string): string => `rework:${name}`;

/** A topic's `awake_at` while its task is blocked. */
const FOR_NOW = Number.MAX_SAFE_INTEGER;

class NeighbourMissed extends Error {}

/**
 * Runs a transaction again if a task gained a neighbour while it waited for the lock. To lock that one late would
 * break the order of locks.
 */
export async function untilSettled<T>(transaction: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await transaction();
    } catch (error) {
      if (!(error instanceof NeighbourMissed)) throw error;
    }
  }
}

/** The only writer of tasks. Readiness, and all that must be said of a change, are worked out here as it is saved. */
@Injectable()
export class Desks {
  constructor(
    private readonly clock: Clock,
    private readonly house: House,
    private readonly order: EventOrder,
    private readonly log: EventLog,
    private readonly appender: Appender,
    private readonly notifications: NotificationsService,
  ) {}

  /** `ending` are those that may be accepted or cancelled. With any, the transaction goes in `untilSettled`. */
  async open(tx: Transaction, ids: string[], ending: string[] = []): Promise<Desk> {
    const rows = ids.length > 0 ? await lockTasks(tx, ids, ending) : [];
    const desk = new Desk(this.clock.now(), rows);
    if (!ending.every((id) => desk.holdsNeighbours(id))) throw new NeighbourMissed();
    return desk;
  }

  /** Throws if a step's message is refused, since the steps after it may build on it. */
  async save(tx: Transaction, desk: Desk): Promise<void> {
    const awake: Pick<TopicState, 'topic_id' | 'awake_at'>[] = [];
    const offered: Happening[] = [];
    const tasks = [...desk.touched].map((id) => {
      const before = desk.stored.get(id);
      const held = desk.topics.get(id) as TopicState;
      const topic = { ...held, awake_at: awakeAt(desk.tasks.get(id) as HeldTask, before, held, desk.now) };
      if (topic.awake_at !== held.awake_at) awake.push({ topic_id: id, awake_at: topic.awake_at });
      const task = this.withReadiness(desk.tasks.get(id) as HeldTask, topic);
      if (task.ready && isNewOffer(task, before)) {
        const { room, private: isPrivate, topic_id } = topic;
        offered.push({
          types: ['task.ready'],
          room,
          private: isPrivate,
          topic_id,
          message_id: null,
          actor: SYSTEM,
        });
      }
      this.followUp(tx, desk, task, before);
      return task;
    });

    const changed = tasks.filter(({ task_id }) => desk.stored.has(task_id));
    const made = tasks.flatMap((task) => {
      const origin = desk.origins.get(task.task_id);
      return origin ? { ...task, ...origin } : [];
    });
    if (changed.length > 0) updateTasks(tx, changed);
    if (made.length > 0) insertTasks(tx, made);
    if (awake.length > 0) setAwake(tx, awake);
    if (desk.subscriptions.length > 0) addSubscriptions(tx, desk.subscriptions);
    await this.post(tx, desk);
    if (offered.length > 0) {
      this.log.record(tx, offered);
      this.order.reserve(tx, 0, [READY_KEY]);
    }
    this.notifications.deliverEach(
      tx,
      desk.tellings.map(({ recipient, task_id, ...notice }) => ({
        ...notice,
        kind: 'task',
        topic_id: task_id,
        recipients: [recipient],
      })),
    );
  }

  private withReadiness(task: HeldTask, topic: TopicState): HeldTask {
    const active_at = topic.locked || !topic.visible ? -1 : activeAt(topic);
    const ready = isReady(task, active_at <= this.house.idleCutoff());
    return { ...task, active_at, ready, shelved: !ready && isReady(task) };
  }

  private followUp(tx: Transaction, desk: Desk, task: HeldTask, before: HeldTask | undefined): void {
    if (task.assignee_out && !before?.assignee_out) desk.tell(task, 'needs_assignee');
    if (isOutOfAttempts(task) && !(before && isOutOfAttempts(before))) desk.tell(task, 'out_of_attempts');
    if (task.sent_back && !before?.sent_back) this.order.reserve(tx, 0, [reworkKey(task.claimant as string)]);
    if (task.state === 'accepted' && before?.state !== 'accepted' && task.delivery_message_id)
      resolveTopic(tx, task.task_id, task.delivery_message_id);
  }

  private async post(tx: Transaction, { steps }: Desk): Promise<void> {
    const appended = (await this.appender.append(tx, steps)).map(orThrow);
    const records = steps.flatMap(({ topic, type, claimant }, index) =>
      claimant && type !== 'task_updated'
        ? { place: appended[index]?.place as number, task_id: topic.topic_id, claimant, type }
        : [],
    );
    if (records.length > 0) insertSteps(tx, records);
  }
}

/** Idle time does not run while a task is blocked, and starts anew when it is freed or its claimant is heard from. */
function awakeAt(task: HeldTask, before: HeldTask | undefined, topic: TopicState, now: number): number {
  if (blockersOf(task).length > 0) return FOR_NOW;
  const silently = task.heard_at === now && before?.heard_at !== now && topic.last_activity !== now;
  return topic.awake_at === FOR_NOW || silently ? now : topic.awake_at;
}

/** It may have been claimed and released since it was last saved, or be for another worker now. */
function isNewOffer(task: HeldTask, before: HeldTask | undefined): boolean {
  return !before?.ready || before.attempts !== task.attempts || before.assignee !== task.assignee;
}
