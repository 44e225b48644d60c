import { appeals, message, posts, queue } from './review.js';
import { room, rooms } from './rooms.js';
import { identity, invites, roster } from './team.js';
import { tools } from './tools.js';
import { trend } from './trend.js';
import { audit } from '/assets/web/audit.js';
import { link } from '/assets/web/dom.js';
import { startConsole } from '/assets/web/shell.js';

const pages = { identity, room, message };

startConsole({
  queue,
  appeals,
  posts,
  roster,
  invites,
  rooms,
  trend,
  tools,
  ...pages,
  audit: audit(
    ['reported', 'hidden', 'removed', 'judged_spam', 'cleared', 'restored', 'redacted', 'purged'],
    ({ target_type, target_id }) => target_type in pages && link(`${target_type}/${target_id}`, target_id),
  ),
});
