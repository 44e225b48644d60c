import type { Suite } from '../workload.js';

/** One suite per app. */
export const SUITES: readonly Suite[] = [];
