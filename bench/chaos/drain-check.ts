import type { Verdict } from './ledger.js';

/** A task as it was planned. Links are positions in the list of all. */
export interface Node {
  id: string;
  parent: number | null;
  depends_on: number[];
}

export interface Entry {
  name: string;
  event: { type: string; task_id: string; result?: string };
}

/** Replays the history of the tasks, in commit order, against the graph as its planner knew it. */
export function checkDrain(nodes: Node[], history: Entry[]): Verdict {
  const waitsFor = new Map(nodes.map(({ id }) => [id, [] as string[]]));
  for (const node of nodes) {
    if (node.parent !== null) waitsFor.get(nodes[node.parent]?.id as string)?.push(node.id);
    for (let link: Node | undefined = node; link; link = nodes[link.parent ?? -1])
      waitsFor.get(node.id)?.push(...link.depends_on.map((at) => nodes[at]?.id as string));
  }
  const faults: string[] = [];
  const accepted = new Set<string>();
  const attempts = new Map<string, number>();
  const holders = new Map<string, string>();
  for (const { name, event } of history) {
    const { type, task_id: id, result } = event;
    if (type === 'task_claimed') {
      if (holders.has(id) || accepted.has(id)) faults.push(`${id} was claimed while it was not open`);
      if (!waitsFor.get(id)?.every((other) => accepted.has(other)))
        faults.push(`${id} was claimed too early`);
      attempts.set(id, (attempts.get(id) ?? 0) + 1);
      holders.set(id, name);
    } else if (type === 'task_delivered') {
      if (holders.get(id) !== name || result !== `Attempt ${attempts.get(id)}`)
        faults.push(`${id} was delivered under a claim that had gone`);
    } else if (type === 'task_accepted') {
      if (accepted.has(id)) faults.push(`${id} was accepted twice`);
      accepted.add(id);
    } else if (type !== 'task_revision_requested') holders.delete(id);
  }
  if (accepted.size < nodes.length) faults.push(`${nodes.length - accepted.size} tasks were never accepted`);
  const claims = [...attempts.values()].reduce((sum, count) => sum + count, 0);
  const checked = `${accepted.size} tasks accepted once and claimed in order, in ${claims} claims`;
  return { subject: 'Agora task graph', checked, faults: faults.slice(0, 5) };
}
