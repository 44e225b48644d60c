import { performance } from 'node:perf_hooks';

/** The pause between two rounds, and how many deliveries one may begin. */
const EASY = { gapMs: 20, most: 400 };
const CROWDED = { gapMs: 250, most: 50 };
/** Above both of these, the process is taken up with writes. */
const CROWD = { writesPerSecond: 20, utilization: 0.6 };
const WINDOW_MS = 250;

/** Deliveries give way to writes: they can wait in the log, and a caller cannot. */
export class Pace {
  current = EASY;
  private last = { head: Infinity, at: performance.now(), loop: performance.eventLoopUtilization() };

  observe(head: number): void {
    const at = performance.now();
    if (at - this.last.at < WINDOW_MS) return;
    const loop = performance.eventLoopUtilization();
    const perSecond = ((head - this.last.head) * 1000) / (at - this.last.at);
    const { utilization } = performance.eventLoopUtilization(loop, this.last.loop);
    this.current = perSecond > CROWD.writesPerSecond && utilization > CROWD.utilization ? CROWDED : EASY;
    this.last = { head, at, loop };
  }
}
