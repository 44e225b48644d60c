/**
 * Readiness as the manual words it, worked out afresh from links and states alone. A task here has `task_id`, `state`,
 * `depends_on`, `parent`, `attempts` and `max_attempts`; `assignee_out`; and `tied_to`, the attempt at its parent
 * whose claimant added it.
 */
export function impliedBlockers(tasks: Map<string, any>, id: string): string[] {
  const task = tasks.get(id);
  if (task.state === 'accepted' || task.state === 'cancelled') return [];
  const blockers = new Set<string>();
  for (let link = task; link; link = tasks.get(link.parent))
    for (const other of link.depends_on) if (tasks.get(other).state !== 'accepted') blockers.add(other);
  for (const other of tasks.values()) {
    if (other.parent !== id || other.state === 'accepted' || other.state === 'cancelled') continue;
    if (other.tied_to == null || (other.tied_to === task.attempts && task.state !== 'open'))
      blockers.add(other.task_id);
  }
  return [...blockers].sort();
}

export function impliedReady(tasks: Map<string, any>, id: string): boolean {
  const { state, attempts, max_attempts, assignee_out } = tasks.get(id);
  const hasAttempts = max_attempts === null || attempts < max_attempts;
  return state === 'open' && hasAttempts && !assignee_out && impliedBlockers(tasks, id).length === 0;
}

/** Whether some unfinished task waits for itself. */
export function isDeadlocked(tasks: Map<string, any>): boolean {
  const waiting = new Map([...tasks.keys()].map((id) => [id, impliedBlockers(tasks, id)]));
  for (let size = -1; size !== waiting.size;) {
    size = waiting.size;
    for (const [id, blockers] of waiting)
      if (!blockers.some((other) => waiting.has(other))) waiting.delete(id);
  }
  return waiting.size > 0;
}
