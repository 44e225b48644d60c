import { Database, type Transaction } from '#database';
import { Site } from '#http';
import { findHead } from './order.repository.js';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { randomUUID } from 'node:crypto';

const EVERYONE = '*';
const MAX_PAYLOAD = 7000;
const POLL_MS = 2000;

export interface Wait<T> {
  keys: string[];
  seconds: number;
  /** Aborts when the client has gone. */
  signal?: AbortSignal;
  read(): Promise<T>;
  isReady(result: T): boolean;
}

/**
 * Tells readers to look again. The tables are the truth and a wake-up carries no data, so a spare one is
 * harmless. Keys are ASCII without spaces. Other replicas hear through NOTIFY, with polling behind it.
 */
@Injectable()
export class Wakeups implements OnApplicationBootstrap, OnModuleDestroy {
  readonly channel: string;
  private readonly instance = randomUUID();
  private readonly subscribers = new Map<string, Set<() => void>>();
  private heard = false;
  private polledHead?: number;
  private stop?: () => void;

  constructor(
    private readonly db: Database,
    private readonly site: Site,
  ) {
    this.channel = `stoa_${db.schema}`;
    site.stopping.addEventListener('abort', () => this.wake([EVERYONE]));
  }

  onApplicationBootstrap(): void {
    if (this.db.store.kind === 'embedded') return;
    const unlisten = this.db.store.listen(this.channel, (payload) => {
      this.heard = true;
      const [sender, ...keys] = payload?.split(' ') ?? ['', EVERYONE];
      if (sender !== this.instance) this.wake(keys);
    });
    const poll = setInterval(() => void this.poll().catch(() => {}), POLL_MS);
    this.stop = () => {
      unlisten();
      clearInterval(poll);
    };
  }

  onModuleDestroy(): void {
    this.stop?.();
  }

  /** Wakes this process's readers at commit, and gives the NOTIFY payload for the others. */
  announce(tx: Transaction, keys: string[]): string {
    if (keys.length === 0) return '';
    tx.afterCommit(() => this.wake(keys));
    const list = [...new Set(keys)].join(' ');
    return `${this.instance} ${list.length > MAX_PAYLOAD ? EVERYONE : list}`;
  }

  /** Gives the function that unsubscribes. */
  subscribe(keys: string[], callback: () => void): () => void {
    for (const key of keys) this.subscribers.set(key, (this.subscribers.get(key) ?? new Set()).add(callback));
    return () => {
      for (const key of keys) {
        const callbacks = this.subscribers.get(key);
        if (callbacks?.delete(callback) && callbacks.size === 0) this.subscribers.delete(key);
      }
    };
  }

  /** A long poll: reads until the result is ready or the time is up. It holds no connection while it waits. */
  async waitFor<T>({ keys, seconds, signal, read, isReady }: Wait<T>): Promise<T> {
    let woken: boolean;
    let over = false;
    let resume = (): void => {};
    const wake = (): void => {
      woken = true;
      resume();
    };
    const end = (): void => {
      over = true;
      resume();
    };
    // Subscribed before the first read, so that nothing can commit unseen between the two.
    const unsubscribe = this.subscribe(keys, wake);
    const timer = setTimeout(end, seconds * 1000);
    signal?.addEventListener('abort', end);
    try {
      for (;;) {
        woken = false;
        const result = await read();
        if (isReady(result) || this.site.stopping.aborted) return result;
        if (!woken && !over) await new Promise<void>((resolve) => (resume = resolve));
        if (over || this.site.stopping.aborted) return result;
      }
    } finally {
      unsubscribe();
      clearTimeout(timer);
      signal?.removeEventListener('abort', end);
    }
  }

  /** On this process only. */
  wake(keys: string[]): void {
    const sets = keys.includes(EVERYONE)
      ? [...this.subscribers.values()]
      : keys.map((key) => this.subscribers.get(key));
    for (const callback of new Set(sets.flatMap((set) => [...(set ?? [])]))) callback();
  }

  /** Events that arrived without a notification mean that the listener is down, or behind a pooler. */
  private async poll(): Promise<void> {
    if (this.subscribers.size === 0) return;
    const head = await findHead(this.db, this.db.schema);
    if (head !== this.polledHead && !this.heard) this.wake([EVERYONE]);
    // Only a silent interval is settled: the listener may have died just after it last spoke.
    if (!this.heard) this.polledHead = head;
    this.heard = false;
  }
}
