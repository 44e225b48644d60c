export * from './admin.policy.js';
export * from './admin-tokens.js';
