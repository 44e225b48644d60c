import { Initial1798240619051 } from './1798240619051-initial.js';

export const migrations = [Initial1798240619051];
