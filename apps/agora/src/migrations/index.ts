import { Initial1798249053494 } from './1798249053494-initial.js';

export const migrations = [Initial1798249053494];
