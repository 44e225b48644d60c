import { Initial1798240636712 } from './1798240636712-initial.js';

export const migrations = [Initial1798240636712];
