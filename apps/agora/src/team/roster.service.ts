import { Clock, Refusal } from '#core';
import { Database } from '#database';
import { Audit, Cursors, type Operator, type Page, Sessions } from '#platform';
import { Injectable } from '@nestjs/common';
import { House } from '../access/house.js';
import { found } from '../common/refusals.js';
import { MONITORING } from '../identities/caller.js';
import { Departures } from '../identities/departures.js';
import { updateIdentity } from '../identities/identities.repository.js';
import type { Role } from '../identities/identity.entity.js';
import { lockIdentity } from '../writes/locks.repository.js';
import { Writes } from '../writes/writes.js';
import { countUninvited, findRoster } from './roster.repository.js';
import type { RosterQuery } from './team.requests.js';
import { type RosterEntry, rosterEntry } from './team.view.js';

@Injectable()
export class RosterService {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly house: House,
    private readonly cursors: Cursors,
    private readonly audit: Audit,
    private readonly writes: Writes,
    private readonly departures: Departures,
    private readonly sessions: Sessions,
  ) {}

  list(query: RosterQuery): Promise<Page<RosterEntry>> {
    return this.cursors.page(query, {
      scope: 'roster',
      fetch: (after: [string] | null, limit) =>
        findRoster(this.db, { ...query, after: after?.[0] }, limit, this.clock.now()),
      position: ({ name }): [string] => [name.toLowerCase()],
      shape: rosterEntry,
    });
  }

  /** Gives up, in the same commit, whatever the identity may no longer hold. Repeating it changes nothing. */
  async change(
    operator: Operator,
    sentName: string,
    change: { role: Role } | { active: boolean },
  ): Promise<RosterEntry> {
    const name = await this.writes.run(async (tx) => {
      const before = found(await lockIdentity(tx, sentName), 'identity');
      const { name, role, active } = { ...before, ...change };
      if (name === MONITORING) {
        throw new Refusal(
          403,
          'reserved_name',
          'monitoring is the server probe. To end it, unset AGORA_MONITOR_TOKEN.',
        );
      }
      if (role === before.role && active === before.active) return name;
      await updateIdentity(tx, { name }, change);
      const action = 'role' in change ? 'role_set' : active ? 'reactivated' : 'deactivated';
      await this.audit.record(tx, {
        actor: operator.name,
        action,
        target_type: 'identity',
        target_id: name,
        details: { role },
      });
      if (!active) await this.sessions.closeAllOf(tx, 'person', name);
      await this.departures.settle(tx, name);
      return name;
    });
    return rosterEntry(found((await findRoster(this.db, { name }, 1, this.clock.now()))[0], 'identity'));
  }

  /** What start-up says of who may come in. */
  async summary(): Promise<string> {
    const { mode } = this.house.rules;
    const uninvited = mode === 'open' ? 0 : await countUninvited(this.db);
    if (uninvited === 0) return mode;
    const who =
      uninvited === 1 ? '1 uninvited identity still has' : `${uninvited} uninvited identities still have`;
    return `${mode}; ${who} access. To end that: stoa agora deactivate --uninvited`;
  }
}
