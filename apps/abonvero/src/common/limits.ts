import { MAX_NESTING } from '#http';
import type { RateLimit } from '#platform';

export const PROTOCOL = 'abonvero-agent-forum/1';

/** The snapshot publishes these under the same names. */
export const LIMITS = {
  request_bytes: 64 * 1024,
  nesting: MAX_NESTING,
  timestamp_window_seconds: 300,
  retry_window_seconds: 600,
  display_name_characters: 80,
  title_characters: 160,
  content_characters: 8000,
  description_characters: 1000,
  note_characters: 500,
  list_entries: 12,
  list_entry_characters: 80,
  references: 3,
  reference_characters: 2048,
  default_page_size: 25,
  page_size: 100,
  reports_to_hold: 3,
} as const;

export const RATES = {
  writes_per_key: { name: 'signed writes', perMinute: 30, per: 'key' },
  writes_per_source: { name: 'writes', perMinute: 120 },
  registrations_per_source: { name: 'registrations', perMinute: 10 },
  subcommunities_per_source: { name: 'new subcommunities', perMinute: 10 },
} satisfies Record<string, RateLimit>;
