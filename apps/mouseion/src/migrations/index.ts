import { Initial1798248253453 } from './1798248253453-initial.js';

export const migrations = [Initial1798248253453];
