import { Clock } from '#core';

/** Stands still until a test moves it. */
export class TestClock extends Clock {
  constructor(private time = Date.UTC(2029, 11, 30, 12)) {
    super();
  }

  override now(): number {
    return this.time;
  }

  advance(milliseconds: number): void {
    this.time += milliseconds;
  }

  set(time: number): void {
    this.time = time;
  }
}
