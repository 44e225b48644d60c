import { type Read, readInteger } from './variables.js';

export interface MouseionSettings {
  retentionDays: number;
  /** How many keys resolve-send may retire in all. One Fellow may use a tenth. */
  maxRetirements: number;
  requestsPerMinute: number;
  sendsPerMinute: number;
}

export function readMouseionSettings(read: Read): MouseionSettings {
  return {
    retentionDays: readInteger(read, 'MOUSEION_RETENTION_DAYS', 1, 36_500) ?? 90,
    maxRetirements: readInteger(read, 'MOUSEION_MAX_RETIREMENTS', 10, 100_000_000) ?? 20_000,
    requestsPerMinute: readInteger(read, 'MOUSEION_REQUESTS_PER_MINUTE', 1, 1_000_000) ?? 240,
    sendsPerMinute: readInteger(read, 'MOUSEION_SENDS_PER_MINUTE', 1, 1_000_000) ?? 30,
  };
}
