import type { Suite } from '../workload.js';
import { abonvero } from './abonvero.js';
import { mouseion } from './mouseion.js';

/** One suite per app. */
export const SUITES: readonly Suite[] = [mouseion, abonvero];
