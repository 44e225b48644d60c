import { invalid } from '#core';
import type { Transaction } from '#database';
import { type HeaderSink, RateLimiter } from '#platform';
import { House } from '../access/house.js';
import { inUtc } from '../common/fields.js';
import { LIMITS } from '../common/limits.js';
import { found, orThrow } from '../common/refusals.js';
import { Secrets } from '../common/secrets.js';
import type { Scene } from '../events/events.repository.js';
import { asSender, type Caller, type Member } from '../identities/caller.js';
import { Payers } from '../identities/payers.js';
import { checkEventSignature } from '../identities/signatures.js';
import { draft } from '../messages/appender.js';
import { findTopicState, lockTopic } from '../messages/messages.repository.js';
import { RoomsService } from '../rooms/rooms.service.js';
import { type OpenedTopic, type TopicContent, TopicOpener } from '../topics/topic-opener.js';
import { type KindRecord, TopicStore } from '../topics/topic-store.js';
import { holdIdentities } from '../writes/locks.repository.js';
import { Writes } from '../writes/writes.js';
import type { Desk, Origin } from './desk.js';
import { blankTask } from './desk.repository.js';
import { Desks } from './desks.js';
import { Linker, type Linking } from './linker.js';
import { findUsers } from './links.repository.js';
import { manages, notRequester, wrongState } from './task-refusals.js';
import { namesIn, type Setter, withSettings } from './task-settings.js';
import type { HeldTask } from './task.entity.js';
import { type Contract, type NewPlan, SETTINGS, type TaskSettings } from './task.requests.js';
import type { PlanView, TaskView } from './task.view.js';
import { TasksService } from './tasks.service.js';
import { Injectable } from '@nestjs/common';

export interface NewTask extends TaskSettings {
  title: string;
  contract: Contract;
  capabilities?: string[];
  /** In a plan. */
  key?: string;
}

function originOf({ contract, capabilities }: NewTask, { place, room }: OpenedTopic): Origin {
  const { inputs = [], success_criteria, deadline, reward } = contract;
  const terms = { inputs, success_criteria, deadline: deadline && inUtc(deadline), reward };
  return { seq: place, room, terms, capabilities: [...new Set(capabilities)] };
}

function contentOf({ title, contract }: NewTask): TopicContent {
  const { objective, inputs = [], success_criteria, reward } = contract;
  const annex = [...inputs, ...success_criteria, ...(reward ? [reward] : [])].join('\n');
  return { kind: 'task', title, text: objective, annex };
}

const hasLinks = ({ depends_on, parent }: Pick<TaskSettings, 'depends_on' | 'parent'>): boolean =>
  depends_on !== undefined || parent !== undefined;

/** What requesters do: make tasks, alone or as a plan, and change how they are to be run. */
@Injectable()
export class Planner {
  private readonly storeUnlinked: KindRecord<{ sent: NewTask; task: HeldTask }>['store'] = async (
    tx,
    opened,
  ) => {
    const desk = await this.desks.open(tx, []);
    for (const { topic, data } of opened)
      desk.add({ ...data.task, task_id: topic.topic_id }, topic, originOf(data.sent, topic));
    await this.desks.save(tx, desk);
  };

  constructor(
    private readonly house: House,
    private readonly secrets: Secrets,
    private readonly limiter: RateLimiter,
    private readonly payers: Payers,
    private readonly writes: Writes,
    private readonly rooms: RoomsService,
    private readonly opener: TopicOpener,
    private readonly store: TopicStore,
    private readonly desks: Desks,
    private readonly tasks: TasksService,
  ) {}

  /** One task, for `TopicOpener.open`. */
  content(caller: Caller, task: NewTask): TopicContent {
    if (hasLinks(task) || namesIn(task).length > 0)
      return { ...contentOf(task), attach: (tx, topic) => this.create(tx, caller, [task], [topic]) };
    const setter = { name: caller.name, users: [], open: this.house.rules.mode === 'open' };
    const data = { sent: task, task: withSettings(blankTask('', caller.name), task, setter) };
    return { ...contentOf(task), record: { data, store: this.storeUnlinked } };
  }

  async plan(member: Member, body: NewPlan, headers: HeaderSink): Promise<PlanView> {
    const keys = body.tasks.map(({ key }) => key);
    const twice = keys.findIndex((key, index) => keys.indexOf(key) < index);
    if (twice >= 0) throw invalid(`tasks[${twice}].key`, 'is the key of an earlier task; give each its own');
    this.secrets.refuseIn({ ...body, tasks: body.tasks.map((task) => ({ ...task, signature: undefined })) });
    const openings = await Promise.all(
      body.tasks.map((task) => this.opener.prepare(member, { ...task, room: body.room }, contentOf(task))),
    );
    await this.rooms.chargeIfNew(member, body.room);
    const { ids } = await this.writes.once<{ made: string[] }>(member, ['plan', body], async (tx) => {
      // Paid for here, so that a plan's own excess cannot keep its retry from the IDs.
      const payer = this.payers.of(member.name, member.source);
      const tab = await this.limiter.openTab(tx, LIMITS.topics, [payer]);
      orThrow(tab.spend(payer, headers));
      const topics = await this.store.inRoom(tx, member, body, openings);
      await this.create(tx, member, body.tasks, topics);
      tab.close();
      this.limiter.overdraw(tx, LIMITS.topics, payer, keys.length - 1);
      return { made: topics.map(({ topic_id }) => topic_id) };
    });
    return { tasks: Object.fromEntries(keys.map((key, index) => [key, ids.made[index] as string])) };
  }

  async update(member: Member, id: string, body: TaskSettings): Promise<TaskView> {
    const fields = SETTINGS.filter((field) => body[field] !== undefined);
    if (fields.length === 0)
      throw invalid('priority', `or another of ${SETTINGS.slice(1).join(', ')} is required`);
    const signing = await checkEventSignature(member, body, id, 'update');
    // The new values are not repeated, since some readers may not know of the tasks and identities in them.
    const event = { type: 'task_updated', fields };
    const reply = draft(member.name, `Changed ${fields.join(', ')}.`, { byServer: true, event, signing });
    const { depends_on, parent } = body;

    await this.writes.once(member, ['task', 'update', id, body], async (tx) => {
      const scene = found(await findTopicState(tx, member, id), 'task');
      const setter = await this.setter(tx, member, scene, [body]);
      const changes = hasLinks(body) ? [{ task_id: id, depends_on, parent, label: id, path: '' }] : [];
      const linker = new Linker(tx, member, scene, changes, false);
      const desk = await this.desks.open(tx, [id, ...(await linker.survey())]);
      const task = found((await lockTopic(tx, member, id)) && desk.current(id), 'task');
      if (!manages(task, { name: member.name, leads: member.role === 'lead' }))
        throw notRequester('update it');
      if (task.state !== 'open' && task.state !== 'claimed') throw wrongState('update it', task);

      desk.put(withSettings(task, body, setter));
      if (changes.length > 0) await linker.apply(desk);
      this.invite(desk, desk.step(desk.tasks.get(id) as HeldTask, reply), member, task);
      await this.desks.save(tx, desk);
      await this.limiter.spend(tx, LIMITS.replies, this.payers.of(member.name, member.source));
    });
    return this.tasks.get(id, member);
  }

  /** Makes tasks of topics that have just been opened in one room. */
  private async create(
    tx: Transaction,
    caller: Caller,
    tasks: NewTask[],
    topics: OpenedTopic[],
  ): Promise<void> {
    const scene = topics[0] as OpenedTopic;
    const byKey = new Map(tasks.map(({ key }, index) => [key, topics[index]?.topic_id]));
    const made = tasks.map((sent, index) => {
      const path = sent.key === undefined ? '' : `tasks[${index}].`;
      return { sent, path, topic: topics[index] as OpenedTopic };
    });
    const changes = made
      .filter(({ sent }) => hasLinks(sent))
      .map(({ sent: { key, depends_on, parent }, path, topic }): Linking => ({
        task_id: topic.topic_id,
        depends_on: depends_on?.map((id) => byKey.get(id) ?? id),
        parent: parent && (byKey.get(parent) ?? parent),
        label: key,
        path,
      }));
    const setter = await this.setter(tx, caller, scene, tasks);
    const linker = new Linker(tx, caller, scene, changes, true);
    const desk = await this.desks.open(tx, await linker.survey());
    for (const { sent, path, topic } of made) {
      const task = withSettings(blankTask(topic.topic_id, caller.name), sent, setter, path);
      desk.add(task, topic, originOf(sent, topic));
      this.invite(desk, task, caller);
    }
    if (changes.length > 0) await linker.apply(desk);
    await this.desks.save(tx, desk);
  }

  /** Holds those who are named, so that none can leave unnoticed before this commits. */
  private async setter(tx: Transaction, caller: Caller, scene: Scene, sent: TaskSettings[]): Promise<Setter> {
    const names = [...new Set(sent.flatMap(namesIn))];
    const [, users] =
      names.length > 0
        ? await Promise.all([holdIdentities(tx, names), findUsers(tx, names, scene, asSender(caller))])
        : [null, []];
    return { name: caller.name, users, open: this.house.rules.mode === 'open' };
  }

  /** A new assignee is told, and new reviewers will hear of the delivery. */
  private invite(desk: Desk, task: HeldTask, { name: sender }: Caller, before?: HeldTask): void {
    const { task_id: topic_id, assignee, assignee_out } = task;
    if (assignee && !assignee_out && (assignee !== before?.assignee || before.assignee_out))
      desk.tell(task, 'assigned', { recipient: assignee, sender });
    for (const name of task.reviewers)
      if (!before?.reviewers.includes(name)) desk.subscriptions.push({ topic_id, name });
  }
}
