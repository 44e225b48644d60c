// Lays a plan out in columns, each task to the right of all that it waits for. General layout libraries take seconds on
// a dense plan of a hundred tasks; this takes one pass over its links.
export interface Linked {
  task_id: string;
  depends_on: string[];
  parent: string | null;
}

const BOX = { width: 176, height: 48 };
const GAP = { x: 44, y: 14 };
const MARGIN = 9;

export interface Drawing<Task> {
  width: number;
  height: number;
  box: typeof BOX;
  nodes: { task: Task; x: number; y: number }[];
  /** `part` joins a subtask to its parent. */
  edges: { path: string; part: boolean }[];
}

export function drawPlan<Task extends Linked>(tasks: Task[]): Drawing<Task> {
  const before = new Map(tasks.map(({ task_id }) => [task_id, [] as string[]]));
  for (const { task_id, depends_on, parent } of tasks) {
    before.get(task_id)?.push(...depends_on.filter((id) => before.has(id)));
    if (parent) before.get(parent)?.push(task_id);
  }
  const firsts = (id: string): string[] => before.get(id) ?? [];

  const depths = new Map<string, number>();
  const depthOf = (id: string): number => {
    if (!depths.has(id)) depths.set(id, 0).set(id, Math.max(-1, ...firsts(id).map(depthOf)) + 1);
    return depths.get(id) as number;
  };
  const columns: Task[][] = [];
  for (const task of tasks) (columns[depthOf(task.task_id)] ??= []).push(task);

  const rows = Math.max(0, ...columns.map(({ length }) => length));
  const places = new Map<string, Drawing<Task>['nodes'][number]>();
  const placeOf = (id: string): { x: number; y: number } => places.get(id) ?? { x: 0, y: 0 };
  // Near what it waits for, so that few lines cross.
  const pull = ({ task_id }: Task): number =>
    firsts(task_id).reduce((sum, id) => sum + placeOf(id).y, 0) / (firsts(task_id).length || 1);
  for (const [depth, column] of columns.entries())
    for (const [row, task] of column.sort((a, b) => pull(a) - pull(b)).entries()) {
      // Centred, but never so far down that a short column starts out of sight.
      const y = MARGIN + (row + Math.min(3, Math.floor((rows - column.length) / 2))) * (BOX.height + GAP.y);
      places.set(task.task_id, { task, x: MARGIN + depth * (BOX.width + GAP.x), y });
    }

  const edges = tasks.flatMap(({ task_id, depends_on }) =>
    firsts(task_id).map((id) => {
      const [from, to] = [placeOf(id), placeOf(task_id)];
      const [x, y, endY] = [from.x + BOX.width, from.y + BOX.height / 2, to.y + BOX.height / 2];
      const bend = (x1: number, y1: number, y2: number): string =>
        `C${x1 + GAP.x / 2} ${y1} ${x1 + GAP.x / 2} ${y2} ${x1 + GAP.x} ${y2}`;
      // One that passes a column runs between two rows, and so behind no box.
      const lane = y + ((endY < y ? -1 : 1) * (BOX.height + GAP.y)) / 2;
      const last = to.x - GAP.x;
      const path = `M${x} ${y}${last === x ? bend(x, y, endY) : `${bend(x, y, lane)}H${last}${bend(last, lane, endY)}`}`;
      return { path, part: !depends_on.includes(id) };
    }),
  );
  const width = 2 * MARGIN + columns.length * (BOX.width + GAP.x) - GAP.x;
  return {
    width,
    height: 2 * MARGIN + rows * (BOX.height + GAP.y) - GAP.y,
    box: BOX,
    nodes: [...places.values()],
    edges,
  };
}
