import { Initial1798249183880 } from './1798249183880-initial.js';
import { KeysAndTallies1798320855694 } from './1798320855694-keys-and-tallies.js';

export const migrations = [Initial1798249183880, KeysAndTallies1798320855694];
