import { Initial1798249183880 } from './1798249183880-initial.js';
import { KeysAndTallies1798320855694 } from './1798320855694-keys-and-tallies.js';
import { SessionsAndLookups1798369514471 } from './1798369514471-sessions-and-lookups.js';
import { KindLookups1798566000000 } from './1798566000000-kind-lookups.js';

export const migrations = [
  Initial1798249183880,
  KeysAndTallies1798320855694,
  SessionsAndLookups1798369514471,
  KindLookups1798566000000,
];
