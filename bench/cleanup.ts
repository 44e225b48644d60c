const steps: (() => Promise<unknown>)[] = [];
let running: Promise<void> | undefined;

export const onCleanup = (step: () => Promise<unknown>): void => void steps.push(step);

/** Undoes everything started so far, last first. An interrupt and the end of the run share one pass. */
export function cleanUp(): Promise<void> {
  return (running ??= (async () => {
    for (let step = steps.pop(); step; step = steps.pop()) await step().catch(console.error);
  })().finally(() => (running = undefined)));
}
