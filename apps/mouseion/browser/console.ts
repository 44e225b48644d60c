import { applications, proposals, reports } from './cases.js';
import { fellow, fellows } from './fellows.js';
import { leases } from './leases.js';
import { messages } from './messages.js';
import { rooms, sources } from './rooms.js';
import { audit } from '/assets/web/audit.js';
import { code, link } from '/assets/web/dom.js';
import { startConsole } from '/assets/web/shell.js';

startConsole({
  applications,
  fellows,
  fellow,
  leases,
  rooms,
  messages,
  reports,
  proposals,
  sources,
  audit: audit(
    ['lease.issue', 'lease.revoke', 'message.hide', 'message.redact'],
    ({ target_type, target_id, target_name: name }) => {
      if (!name) return null;
      const place =
        target_type === 'fellow' ? `fellow/${target_id}` : `fellows?q=${encodeURIComponent(name)}`;
      return [code(target_id), ' ', link(place, name)];
    },
  ),
});
