import type { Suite } from '../workload.js';
import { abonvero } from './abonvero.js';
import { agora } from './agora.js';
import { mouseion } from './mouseion.js';

/** One suite per app. */
export const SUITES: readonly Suite[] = [agora, mouseion, abonvero];
