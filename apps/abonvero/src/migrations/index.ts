import { Initial1798249183880 } from './1798249183880-initial.js';

export const migrations = [Initial1798249183880];
