import { Initial1798240605155 } from './1798240605155-initial.js';

export const migrations = [Initial1798240605155];
