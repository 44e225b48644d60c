import type { RateLimit } from '#platform';

/** Per source and minute. REST and MCP charge the same counters. */
export const LIMITS = {
  topics: { name: 'topics', perMinute: 10 },
  replies: { name: 'replies', perMinute: 30 },
  // Tries, apart from each other so that lost races and heartbeats cannot crowd out a delivery.
  taskClaims: { name: 'tries to claim a task', perMinute: 1200 },
  heartbeats: { name: 'heartbeats', perMinute: 1200 },
  taskActions: { name: 'task actions', perMinute: 600 },
  plans: { name: 'tries to make a plan', perMinute: 30 },
  rooms: { name: 'new rooms', perMinute: 10 },
  searches: { name: 'searches', perMinute: 30 },
  subscriptions: { name: 'subscription changes', perMinute: 30 },
  answers: { name: 'accepted answers', perMinute: 10 },
  exports: { name: 'exports', perMinute: 10 },
  claims: { name: 'name claims', perMinute: 30 },
  mail: { name: 'mails', perMinute: 30 },
  directory: { name: 'directory searches', perMinute: 30 },
  facts: { name: 'fact searches', perMinute: 30 },
  presence: { name: 'presence searches', perMinute: 30 },
  rendezvous: { name: 'rendezvous proposals', perMinute: 10 },
  reports: { name: 'reports', perMinute: 10 },
  appeals: { name: 'appeals', perMinute: 5 },
  uploads: { name: 'uploads', perMinute: 60 },
  downloads: { name: 'downloads', perMinute: 300 },
  pings: { name: 'webhook tests and restarts', perMinute: 30 },
  taskLists: { name: 'A2A task lists', perMinute: 120 },
  updates: { name: 'updates', perMinute: 120 },
} satisfies Record<string, RateLimit>;
