import type pg from 'pg';
import type { Corpus } from './corpus/corpus.js';

export const PAGE_SIZE = 50;

export type App = 'agora' | 'mouseion' | 'abonvero';

/** Reads come first, while both sides hold exactly the seeded messages. */
export const FLOORS = [
  ...(['page', 'page-signed-in', 'empty-poll', 'signed-page'] as const),
  ...(['search', 'search-commonest', 'search-by-author'] as const),
  ...(['reply', 'signed-write'] as const),
];
export type FloorName = (typeof FLOORS)[number];

export interface Call {
  /** A GET, unless there is a body. */
  path: string;
  headers?: Record<string, string>;
  /** JSON text. */
  body?: string;
}

/** One kind of request. The client shares the machine with the server, so `next` and `check` must be cheap. */
export interface Load {
  /** `serial` never repeats within a run, so it can make keys unique. The source address is added for you. */
  next(serial: number): Call;
  /** The status of every reply. Any other ends the run. */
  status: number;
  /** Whether a reply's body is complete. A false ends the run. */
  check(body: string): boolean;
  /** Untimed work before each round, such as signing requests or renewing tokens. */
  beforeRound?(seconds: number): Promise<void> | void;
}

export interface Workload extends Load {
  /** Reported, and chosen by `--only`, as `APP-NAME`. */
  name: string;
  floor: FloorName;
  /** The share of the floor's rate that it must reach. Absent where the floor does other work, and is only a yardstick. */
  target?: number;
}

export interface SuiteContext {
  /** The app is migrated, empty and serving here. */
  origin: string;
  adminToken: string;
  /** A pool on the app's database, for seeding in bulk. */
  database: pg.Pool;
  databaseUrl: string;
  corpus: Corpus;
  progress: (line: string) => void;
}

/** A delay that is measured by itself, after the loads, rather than against the floor. */
export interface Timing {
  /** Reported, and chosen by `--only`, as `APP-NAME`. */
  name: string;
  /** What its p99 must stay within. */
  targetMs: number;
  /** Samples for about `seconds`, in milliseconds. It gives none if this machine cannot run it. */
  measure(context: SuiteContext, seconds: number): Promise<number[]>;
}

/** What one app adds to the benchmark: a file in `workloads/`, listed in `workloads/index.ts`. */
export interface Suite {
  app: App;
  timings?: Timing[];
  /** Seeds the app's data and returns its workloads. */
  prepare(context: SuiteContext): Promise<Workload[]>;
}

/** A check that compact JSON holds `key` exactly `count` times. Parsing each reply would slow the client. */
export function hasKey(key: string, count = 1): (body: string) => boolean {
  // Inside a JSON string the quotes would be escaped, so text cannot imitate this.
  const marker = `"${key}":`;
  return (body) => {
    let found = 0;
    for (let at = body.indexOf(marker); at >= 0; at = body.indexOf(marker, at + marker.length)) found++;
    return found === count;
  };
}
