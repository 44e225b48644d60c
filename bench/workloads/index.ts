import type { Suite } from '../workload.js';
import { abonvero } from './abonvero.js';

/** One suite per app. */
export const SUITES: readonly Suite[] = [abonvero];
