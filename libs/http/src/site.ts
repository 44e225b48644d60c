import type { AppName } from '#config';
import { setMaxListeners } from 'node:events';

/** The running app itself: where it is reached, and whether it is stopping. */
export class Site {
  /** The public origin, with no trailing slash. Known once the server listens. */
  origin = '';
  private readonly stop = new AbortController();
  /** Aborts when the server begins to drain: streams, long polls and jobs end on it. */
  readonly stopping = this.stop.signal;

  constructor(readonly app: AppName) {
    setMaxListeners(0, this.stopping);
  }

  beginStopping(): void {
    this.stop.abort();
  }
}
