import { Initial1798248253453 } from './1798248253453-initial.js';
import { ForeignKeys1798320829711 } from './1798320829711-foreign-keys.js';
import { SessionsAndLookups1798369458138 } from './1798369458138-sessions-and-lookups.js';

export const migrations = [Initial1798248253453, ForeignKeys1798320829711, SessionsAndLookups1798369458138];
