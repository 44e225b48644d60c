import { appeals, posts, queue } from './review.js';
import { tools } from './tools.js';
import { trend } from './trend.js';
import { audit } from '/assets/web/audit.js';
import { startConsole } from '/assets/web/shell.js';

startConsole({
  queue,
  appeals,
  posts,
  trend,
  tools,
  audit: audit(
    ['reported', 'hidden', 'removed', 'judged_spam', 'cleared', 'restored', 'redacted', 'purged'],
    () => null,
  ),
});
