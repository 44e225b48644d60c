import { invalid, Refusal } from '#core';
import type { Transaction } from '#database';
import { notFound } from '../common/refusals.js';
import type { Scene } from '../events/events.repository.js';
import { asSender, type Caller } from '../identities/caller.js';
import type { Desk } from './desk.js';
import {
  findAbove,
  findAwaited,
  findBelow,
  findLinkable,
  findStanding,
  lockGraph,
} from './links.repository.js';
import { edgesOf, type Fault, findCycle, GRAPH_LIMITS, type LinkChange, relink } from './task-graph.js';
import { manages, notRequester, wrongState } from './task-refusals.js';
import type { HeldTask } from './task.entity.js';

/** A task whose links a request sets. */
export interface Linking extends LinkChange {
  /** How the request names it: its key in a plan, or its ID. A new task of its own has neither. */
  label?: string;
  /** What the paths of its fields start with. */
  path: string;
}

const { depth, awaited, waiters, subtasks, reach } = GRAPH_LIMITS;
const PROBLEMS: Record<Fault['problem'], string> = {
  cycle: 'would wait for itself, through dependencies or parents. Take one of those links out',
  depth: `would make subtasks more than ${depth} levels deep. Give it a parent nearer the top`,
  awaited: `would make a task wait for more than ${awaited} dependencies, with its parents'. Gather some under one parent, and depend on that`,
  waiters: `would make more than ${waiters} tasks wait for one. Put a task between them`,
  subtasks: `would put more than ${subtasks} subtasks under one task. Split them among several parents`,
  reach: `is linked to more than ${reach} unfinished tasks. Finish some first, or leave the link out`,
};

/** One request's changes of links: what must be locked for them, and then their checks and effects. */
export class Linker {
  private below: string[] = [];

  constructor(
    private readonly tx: Transaction,
    private readonly caller: Caller,
    private readonly place: Pick<Scene, 'room' | 'private'>,
    private readonly changes: Linking[],
    /** Whether the tasks are being made, or else there is one, which exists. */
    private readonly isNew: boolean,
  ) {}

  /** Gives the tasks to lock. Links stand still from here on, and what a task awaits can only shrink. */
  async survey(): Promise<string[]> {
    const { tx, changes, isNew } = this;
    const own = changes.map(({ task_id }) => task_id);
    const outside = (ids: (string | null | undefined)[]): string[] => [
      ...new Set(ids.flatMap((id) => (!id || (isNew && own.includes(id)) ? [] : id))),
    ];
    const parents = outside(changes.map(({ parent }) => parent));
    const targets = outside([...parents, ...changes.flatMap(({ depends_on }) => depends_on ?? [])]);
    if (changes.length === 0 || (isNew && targets.length === 0)) return [];
    lockGraph(tx);
    const [linkable, above, below] = await Promise.all([
      findLinkable(tx, asSender(this.caller), targets),
      findAbove(tx, isNew ? parents : [...own, ...parents], reach + 1),
      isNew ? [] : findBelow(tx, own, subtasks + 2),
    ]);
    this.checkTargets(targets, linkable);
    const first = own[0] as string;
    if (below.length > subtasks + 1) throw this.refusalFor({ task_id: first, problem: 'subtasks' });
    this.below = below.map(({ task_id }) => task_id);
    const ids = new Set([
      ...targets,
      ...[...above, ...below].flatMap((task) => [task.task_id, ...task.awaited]),
    ]);
    if (ids.size > reach) throw this.refusalFor({ task_id: first, problem: 'reach' });
    return [...ids];
  }

  /** The desk must hold all that `survey` gave, and the tasks themselves. */
  async apply(desk: Desk): Promise<void> {
    const { changes, caller } = this;
    for (const change of changes) this.checkParent(desk, change);
    await this.makeRoom(desk);
    const before = new Map(desk.tasks);
    const changed = relink(desk.tasks, changes, this.below, caller.name);
    if (!Array.isArray(changed)) throw this.refusalFor(changed);
    desk.put(...changed);
    await this.checkCycles(desk);
    for (const { task_id, depends_on = [] } of changes) {
      const added = depends_on.filter((id) => !before.get(task_id)?.depends_on.includes(id));
      if (added.some((id) => desk.tasks.get(id)?.state === 'cancelled'))
        desk.tell(desk.tasks.get(task_id) as HeldTask, 'dependency_cancelled');
    }
  }

  /** A task that is cancelled stays among the waiters of others, until its place is needed. */
  private async makeRoom(desk: Desk): Promise<void> {
    const newcomers = this.changes.length + this.below.length;
    const full = [...desk.tasks.values()].filter((task) => task.waiters.length + newcomers > waiters);
    if (full.length === 0) return;
    const standing = await findStanding(this.tx, [...new Set(full.flatMap((task) => task.waiters))]);
    desk.put(...full.map((task) => ({ ...task, waiters: task.waiters.filter((id) => standing.has(id)) })));
  }

  private checkTargets(targets: string[], linkable: Scene[]): void {
    const scenes = new Map(linkable.map((scene) => [scene.topic_id, scene]));
    const outside = new Set(targets);
    for (const { depends_on = [], parent, path } of this.changes) {
      const links = [...depends_on.map((id) => ['depends_on', id]), ['parent', parent ?? '']];
      for (const [name, id = ''] of links.filter(([, each]) => outside.has(each as string))) {
        const [field, scene] = [`${path}${name}`, scenes.get(id)];
        if (!scene && path && !id.startsWith('top_'))
          throw invalid(
            field,
            `names ${JSON.stringify(id.slice(0, 64))}, which is no key of this plan and no task ID`,
          );
        if (!scene) throw notFound('task', field);
        if ((scene.private || this.place.private) && scene.room !== this.place.room) {
          const message = `${field} must name a task of the same room, since one of the two rooms is private.`;
          throw new Refusal(400, 'private_link', message, { field });
        }
      }
    }
  }

  private checkParent(desk: Desk, { task_id, parent: id, path }: Linking): void {
    if (!id || id === desk.tasks.get(task_id)?.parent) return;
    const parent = desk.current(id);
    if (!parent) throw notFound('task', `${path}parent`);
    const { name, role } = this.caller;
    if (parent.claimant !== name && !manages(parent, { name, leads: role === 'lead' }))
      throw notRequester('add a subtask to it', ', its claimant');
    if (parent.state !== 'open' && parent.state !== 'claimed') throw wrongState('add a subtask', parent);
  }

  private async checkCycles(desk: Desk): Promise<void> {
    const own = this.changes.map(({ task_id }) => task_id);
    const starts = [...own, ...this.below];
    const edges = new Map<string, string[]>();
    // No way leads back from the older tasks to the new, unless one of those has become a parent.
    if (!this.isNew || this.changes.some(({ parent }) => parent && desk.stored.has(parent))) {
      const next = starts.flatMap((id) =>
        desk.tasks.has(id) ? edgesOf(desk.tasks.get(id) as HeldTask) : [],
      );
      const found = await findAwaited(this.tx, [...new Set(next)], reach + 1);
      if (found.length > reach) throw this.refusalFor({ task_id: own[0] as string, problem: 'reach' });
      for (const task of found) edges.set(task.task_id, edgesOf(task));
    }
    for (const task of desk.tasks.values()) edges.set(task.task_id, edgesOf(task));
    const cycle = findCycle(starts, (id) => edges.get(id) ?? []);
    if (!cycle) return;
    throw this.refusalFor({
      task_id: cycle.find((id) => own.includes(id)) ?? (own[0] as string),
      problem: 'cycle',
    });
  }

  /** It names only a task of the request, since the others may be unknown to the caller. */
  private refusalFor({ task_id, problem }: Fault): Refusal {
    const { label, path, depends_on } = this.changes.find((each) => each.task_id === task_id) as Linking;
    const byParent = problem === 'depth' || problem === 'subtasks' || !depends_on?.length;
    const message = `${label ? `Task ${label}` : 'This task'} ${PROBLEMS[problem]}.`;
    const details = { field: `${path}${byParent ? 'parent' : 'depends_on'}`, task: label };
    return new Refusal(409, problem === 'cycle' ? 'dependency_cycle' : 'graph_too_large', message, details);
  }
}
