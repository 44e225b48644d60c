import { Initial1798249053494 } from './1798249053494-initial.js';
import { AccessAndEvents1798320502544 } from './1798320502544-access-and-events.js';
import { Teams1798321492624 } from './1798321492624-teams.js';
import { RankedSearch1798328474113 } from './1798328474113-ranked-search.js';
import { DormantNotices1798328566720 } from './1798328566720-dormant-notices.js';
import { Files1798369074703 } from './1798369074703-files.js';
import { LastWord1798369351445 } from './1798369351445-last-word.js';
import { Sessions1798369389553 } from './1798369389553-sessions.js';
import { TaskFlows1798369809304 } from './1798369809304-task-flows.js';
import { Webhooks1798370277258 } from './1798370277258-webhooks.js';
import { Origins1798371680555 } from './1798371680555-origins.js';
import { TaskLinks1798371281723 } from './1798371281723-task-links.js';

export const migrations = [
  Initial1798249053494,
  AccessAndEvents1798320502544,
  Teams1798321492624,
  RankedSearch1798328474113,
  DormantNotices1798328566720,
  Files1798369074703,
  LastWord1798369351445,
  Sessions1798369389553,
  TaskFlows1798369809304,
  Webhooks1798370277258,
  Origins1798371680555,
  TaskLinks1798371281723,
];
