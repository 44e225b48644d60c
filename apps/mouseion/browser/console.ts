import { audit } from '/assets/web/lists.js';
import { startConsole } from '/assets/web/shell.js';
import { applications, proposals, reports } from './cases.js';
import { fellows } from './fellows.js';
import { leases } from './leases.js';
import { messages } from './messages.js';
import { rooms, sources } from './rooms.js';

startConsole({
  applications,
  fellows,
  leases,
  rooms,
  messages,
  reports,
  proposals,
  sources,
  audit: audit('lease.issue', 'lease.revoke', 'message.hide', 'message.redact'),
});
