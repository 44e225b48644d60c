import { Refusal } from '#core';
import { Batcher, type Transaction } from '#database';
import type { HeaderSink } from '#platform';
import { House } from '../access/house.js';
import { notFound, orThrow } from '../common/refusals.js';
import { Secrets } from '../common/secrets.js';
import type { Member } from '../identities/caller.js';
import { checkEventSignature, type Signing } from '../identities/signatures.js';
import { type Draft, draft } from '../messages/appender.js';
import { lockTopics, type TopicState, type TopicWanted } from '../messages/messages.repository.js';
import { refuseReadOnly } from '../messages/read-only.js';
import { refuseInternal } from '../rooms/rooms.service.js';
import { SanctionsService } from '../sanctions/sanctions.service.js';
import type { WriteRequest, Written } from '../writes/retries.js';
import { Writes } from '../writes/writes.js';
import { type Clearance, Clearances } from './clearance.js';
import type { Desk } from './desk.js';
import { Desks, untilSettled } from './desks.js';
import { findUsers } from './links.repository.js';
import { claimLost } from './task-refusals.js';
import { endClaim, transition } from './task-rules.js';
import { type TaskAction, TASK_RULES } from './task-states.js';
import type { TaskFields } from './task.requests.js';
import type { TaskView } from './task.view.js';
import { TasksService } from './tasks.service.js';
import { Injectable } from '@nestjs/common';

const SERVER_TEXT: Partial<Record<TaskAction, string>> = {
  claim: 'Claimed this task.',
  release: 'Released the claim. The task is open again.',
  accept: 'Accepted the delivery.',
  cancel: 'Cancelled this task.',
};
const MAY_END: TaskAction[] = ['deliver', 'accept', 'cancel'];

/** The reply that tells of an action. It holds all that its author wrote, so that search, export and the judge see it. */
export function replyFor(
  name: string,
  action: TaskAction,
  body: TaskFields,
  signing?: Signing | null,
): Draft {
  const { result, evidence, reason } = body;
  // Markdown's blocks, such as a fence, count only at the start of a line.
  const gap = evidence?.includes('\n') ? '\n' : ' ';
  const own = [result, evidence?.trim() && `Evidence:${gap}${evidence}`, reason].filter(Boolean);
  return draft(name, [SERVER_TEXT[action] ?? [], own].flat().join('\n\n'), {
    byServer: own.length === 0,
    event: { type: TASK_RULES[action].event as string, result, evidence, reason },
    signing,
    files: body.files,
  });
}

interface Deed extends WriteRequest, TopicWanted {
  caller: Member;
  action: TaskAction;
  body: TaskFields;
  /** A heartbeat has none. */
  reply: Draft | null;
  headers?: HeaderSink;
}

/** Kept for a retry. Records of the first release have no `attempt`. */
interface Done {
  attempt?: number;
}

interface Survey {
  clearance: Clearance;
  desk: Desk;
  topics: Map<Deed, TopicState | Refusal | undefined>;
}

/** What workers and reviewers do to a task. Actions that arrive during one commit share the next. */
@Injectable()
export class TaskActions {
  private readonly commits = new Batcher<Deed, Written<Done>>((deeds) => this.commit(deeds), {
    maxSize: 64,
  });
  /** Apart, since they make no event and so need not wait for those that do. */
  private readonly heartbeats = new Batcher<Deed, Written<Done>>((deeds) => this.commit(deeds), {
    maxSize: 64,
  });

  constructor(
    private readonly house: House,
    private readonly secrets: Secrets,
    private readonly writes: Writes,
    private readonly sanctions: SanctionsService,
    private readonly clearances: Clearances,
    private readonly desks: Desks,
    private readonly tasks: TasksService,
  ) {}

  async perform(
    member: Member,
    id: string,
    action: TaskAction,
    body: TaskFields,
    headers?: HeaderSink,
  ): Promise<TaskView> {
    this.secrets.refuseIn(body);
    const signing = await checkEventSignature(member, body, id, action);
    const reply = action === 'heartbeat' ? null : replyFor(member.name, action, body, signing);
    const deed = {
      caller: member,
      request: ['task', action, id, body],
      topicId: id,
      action,
      body,
      reply,
      headers,
    };
    // A signature that has been used fails its whole transaction, so a signed action has its own.
    const { replayed, ids } = signing
      ? orThrow((await this.commit([deed]))[0] as Written<Done> | Refusal)
      : await (reply ? this.commits : this.heartbeats).add(deed);
    const task = await this.tasks.get(id, member);
    const holds = task.claimant === member.name && task.attempts === (ids.attempt ?? task.attempts);
    if (replayed && (action === 'claim' || !reply) && !holds) throw claimLost(task);
    return task;
  }

  private commit(deeds: Deed[]): Promise<(Written<Done> | Refusal)[]> {
    return untilSettled(() =>
      this.writes.together(
        deeds,
        (tx) => this.survey(tx, deeds),
        (tx, fresh, survey) => this.apply(tx, fresh, survey),
        deeds.some(({ reply }) => reply) ? 'ordered' : 'quiet',
      ),
    );
  }

  private async survey(tx: Transaction, deeds: Deed[]): Promise<Survey> {
    const idsOf = (some: Deed[]): string[] => some.map(({ topicId }) => topicId);
    const [clearance, desk, topics] = await Promise.all([
      this.clearances.of(
        tx,
        deeds.map(({ caller }) => caller),
      ),
      this.desks.open(tx, idsOf(deeds), idsOf(deeds.filter(({ action }) => MAY_END.includes(action)))),
      lockTopics(tx, deeds, { kind: 'task', own: true }),
    ]);
    return { clearance, desk, topics: new Map(deeds.map((deed, index) => [deed, topics[index]])) };
  }

  private async apply(tx: Transaction, deeds: Deed[], survey: Survey): Promise<(Done | Refusal)[]> {
    const screen = this.sanctions.screener(tx, survey.clearance.sanctions);
    const outcomes: (Done | Refusal)[] = [];
    for (const deed of deeds)
      outcomes.push(
        (await this.take(tx, deed, survey, screen)) ?? {
          attempt: survey.desk.tasks.get(deed.topicId)?.attempts,
        },
      );
    await this.desks.save(tx, survey.desk);
    survey.clearance.close();
    return outcomes;
  }

  /** Takes the step on the desk, or says why not. */
  private async take(
    tx: Transaction,
    deed: Deed,
    { clearance, desk, topics }: Survey,
    screen: ReturnType<SanctionsService['screener']>,
  ): Promise<Refusal | null> {
    const { caller, topicId, action, body, reply } = deed;
    const { name } = caller;
    const access = clearance.refuse(caller) ?? topics.get(deed);
    if (access instanceof Refusal) return access;
    // A task that is hidden still holds up its parent, so its requester may cancel it.
    const task = access && (access.visible || action === 'cancel') && desk.current(topicId);
    if (!task) return notFound('task');
    const ownsParent = desk.tasks.get(task.parent ?? '')?.requester === name;
    const moment = { now: desk.now, open: this.house.rules.mode === 'open' };
    // Nobody can judge the delivery of a hidden task, so it does not stand in the way.
    const standing = task.state === 'delivered' && !access.visible ? endClaim(task, desk.now) : task;
    const next = transition(
      standing,
      action,
      { name, leads: caller.role === 'lead', ownsParent },
      moment,
      body,
    );
    if (next instanceof Refusal) return next;
    if (next === task) return null;

    const topic = desk.topics.get(topicId) as TopicState;
    const works = action === 'claim' || action === 'deliver';
    const refusal =
      (works ? (refuseInternal(topic.room, name) ?? refuseReadOnly(topic, this.house)) : null) ??
      (action === 'revise' ? await this.refuseDeparted(tx, task.claimant as string, topic) : null) ??
      (works || body.reason ? await screen({ name, room: topic.room, opensTopic: false }) : null) ??
      (reply && clearance.spend(caller, deed.headers));
    if (refusal) return refusal;

    // A sanction must not cost a worker its claim, nor leave it a way to post.
    const sanctioned = clearance.sanctions.some((each) => each.name === name && each.room === topic.room);
    if (reply) desk.step(next, reply);
    else desk.put({ ...next, progress: sanctioned ? next.progress : (body.note ?? next.progress) });
    return null;
  }

  private async refuseDeparted(
    tx: Transaction,
    claimant: string,
    topic: TopicState,
  ): Promise<Refusal | null> {
    if ((await findUsers(tx, [claimant], topic))[0]?.usable) return null;
    const message = `${claimant} has left this room, so nothing can be sent back to them. Accept or reject the delivery.`;
    return new Refusal(409, 'claimant_gone', message);
  }
}
