import type { TaskCore } from './task-states.js';

/** They bound the rows that one write can touch. No plan of 100 tasks reaches them by itself. */
export const GRAPH_LIMITS = {
  /** Levels of subtasks, the top task included. */
  depth: 100,
  /** Unmet dependencies of one task, with those that it inherits. */
  awaited: 250,
  /** Tasks that wait for one. */
  waiters: 1000,
  /** Unfinished subtasks of one task; and all that lie under one whose links are changed. */
  subtasks: 1000,
  /** Unfinished tasks that a change of links has to look through. */
  reach: 5000,
};

export type Graph<Task extends TaskCore> = ReadonlyMap<string, Task>;

export interface Fault {
  task_id: string;
  problem: 'cycle' | keyof typeof GRAPH_LIMITS;
}

export interface LinkChange {
  task_id: string;
  depends_on?: string[];
  parent?: string | null;
}

const without = (ids: string[], id: string): string[] => ids.filter((each) => each !== id);

/** What a task waits for directly. */
export const edgesOf = ({ awaited, subtasks }: Pick<TaskCore, 'awaited' | 'subtasks'>): string[] => [
  ...awaited,
  ...subtasks,
];

/** The tasks that change, or are told, when this one is accepted or cancelled. */
export const neighboursOf = ({ waiters, parent }: TaskCore): string[] =>
  parent === null ? waiters : [...waiters, parent];

/** Changes to a graph, kept apart from it. */
class Edits<Task extends TaskCore> {
  readonly changed = new Map<string, Task>();

  constructor(private readonly graph: Graph<Task>) {}

  get(id: string | null): Task | undefined {
    return id === null ? undefined : (this.changed.get(id) ?? this.graph.get(id));
  }

  /** A task that has been erased is passed over. */
  edit(id: string | null, change: (task: Task) => Partial<TaskCore>): void {
    const task = this.get(id);
    if (task) this.changed.set(task.task_id, { ...task, ...change(task) });
  }

  leaveParent({ task_id, parent }: Task): void {
    this.edit(parent, ({ subtasks, claim_subtasks }) => ({
      subtasks: without(subtasks, task_id),
      claim_subtasks: without(claim_subtasks, task_id),
    }));
  }
}

/** The tasks that change because this one has ended. Any end frees its parent; only acceptance frees those that wait. */
export function finish<Task extends TaskCore>(graph: Graph<Task>, task: Task): Task[] {
  const edits = new Edits(graph);
  edits.leaveParent(task);
  if (task.state === 'accepted') {
    for (const id of task.waiters)
      edits.edit(id, ({ awaited }) => ({ awaited: without(awaited, task.task_id) }));
    edits.edit(task.task_id, () => ({ waiters: [], awaited: [] }));
  }
  return [...edits.changed.values()];
}

/** The unmet dependencies of a task and its ancestors. One that is not in the graph is as it was before. */
function awaitedBy<Task extends TaskCore>(edits: Edits<Task>, task: Task): string[] | Fault['problem'] {
  const chain = new Set<string>();
  const awaited = new Set<string>();
  for (let link: Task | undefined = task; link; link = edits.get(link.parent)) {
    if (chain.has(link.task_id)) return 'cycle';
    chain.add(link.task_id);
    for (const id of link.depends_on) {
      const state = edits.get(id)?.state;
      if (state ? state !== 'accepted' : link.awaited.includes(id)) awaited.add(id);
    }
  }
  if (chain.size > GRAPH_LIMITS.depth) return 'depth';
  if (task.state === 'accepted') return [];
  return awaited.size > GRAPH_LIMITS.awaited ? 'awaited' : [...awaited];
}

/**
 * The tasks that change when `by` gives some new links. The graph must hold those tasks, all that lie above and
 * `below` them, and all that any of these await or are to await. A cycle of waiting is left to `findCycle`.
 */
export function relink<Task extends TaskCore>(
  graph: Graph<Task>,
  changes: LinkChange[],
  below: string[],
  by: string,
): Task[] | Fault {
  const edits = new Edits(graph);
  for (const { task_id, depends_on, parent } of changes) {
    const task = edits.get(task_id) as Task;
    if (depends_on) edits.edit(task_id, () => ({ depends_on: [...new Set(depends_on)] }));
    if (parent === undefined || parent === task.parent) continue;
    edits.leaveParent(task);
    edits.edit(task_id, () => ({ parent }));
    edits.edit(parent, ({ subtasks, claim_subtasks, claimant }) => ({
      subtasks: [...subtasks, task_id],
      claim_subtasks: claimant === by ? [...claim_subtasks, task_id] : claim_subtasks,
    }));
    if ((edits.get(parent)?.subtasks.length ?? 0) > GRAPH_LIMITS.subtasks)
      return { task_id, problem: 'subtasks' };
  }
  const changed = changes.map(({ task_id }) => task_id);
  for (const id of new Set([...changed, ...below])) {
    const task = edits.get(id);
    if (!task) continue;
    const task_id = changed.includes(id) ? id : (changed[0] as string);
    const awaited = awaitedBy(edits, task);
    if (!Array.isArray(awaited)) return { task_id, problem: awaited };
    for (const other of task.awaited.filter((each) => !awaited.includes(each)))
      edits.edit(other, ({ waiters }) => ({ waiters: without(waiters, id) }));
    for (const other of awaited.filter((each) => !task.awaited.includes(each))) {
      edits.edit(other, ({ waiters }) => ({ waiters: [...waiters, id] }));
      if ((edits.get(other)?.waiters.length ?? 0) > GRAPH_LIMITS.waiters)
        return { task_id, problem: 'waiters' };
    }
    edits.edit(id, () => ({ awaited }));
  }
  return [...edits.changed.values()];
}

/** The tasks of some cycle that can be reached from `starts`, or null. */
export function findCycle(starts: string[], edges: (id: string) => string[]): string[] | null {
  const clear = new Set<string>();
  const onPath = new Set<string>();
  const stack = [{ id: '', rest: starts.toReversed() }];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const id = top.rest.pop();
    if (id === undefined) {
      clear.add(top.id);
      onPath.delete(top.id);
      stack.pop();
    } else if (onPath.has(id)) {
      const path = [...onPath];
      return path.slice(path.indexOf(id));
    } else if (!clear.has(id)) {
      onPath.add(id);
      stack.push({ id, rest: [...edges(id)] });
    }
  }
  return null;
}
