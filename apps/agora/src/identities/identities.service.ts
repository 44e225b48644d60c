import { Settings } from '#config';
import { Clock, Refusal } from '#core';
import { Database, isUniqueViolation } from '#database';
import { Audit, newToken, type Operator, sha256 } from '#platform';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { House } from '../access/house.js';
import { deactivated, found, inviteRequired } from '../common/refusals.js';
import { Writes } from '../writes/writes.js';
import { type Member, MONITORING } from './caller.js';
import { claimName } from './claim.js';
import { findIdentity, insertIdentity, updateIdentity } from './identities.repository.js';
import type { NameClaim } from './identity.requests.js';
import { isUsable } from './invite.entity.js';
import { findInvite, spendInvite } from './invites.repository.js';

const tokenTaken = (): Refusal =>
  new Refusal(409, 'token_taken', 'That token belongs to another identity. Make a new random one.', {
    field: 'token',
  });

function refuseMonitoring(name: string): void {
  if (name !== MONITORING) return;
  throw new Refusal(
    403,
    'reserved_name',
    'The token of monitoring is a setting. Change AGORA_MONITOR_TOKEN.',
  );
}

@Injectable()
export class IdentitiesService implements OnApplicationBootstrap {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly settings: Settings,
    private readonly house: House,
    private readonly writes: Writes,
    private readonly audit: Audit,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    const { monitorToken } = this.settings.agora;
    const token_hash = monitorToken ? sha256(monitorToken) : null;
    if (token_hash) await insertIdentity(this.db, MONITORING, token_hash, this.clock.now());
    await updateIdentity(this.db, { name: MONITORING }, { token_hash });
  }

  /** Repeating a claim with the same token of one's own succeeds, so a lost response loses nothing. */
  claim({
    name,
    token = newToken(),
    invite: code,
  }: NameClaim): Promise<{ name: string; token: string; isNew: boolean }> {
    return this.db.transaction(async (tx) => {
      const now = this.clock.now();
      const invite = code === undefined ? undefined : await findInvite(tx, code);
      // Even on an open server, a bad invite is refused: its sender expects its role and rooms.
      const welcome = isUsable(invite, now) || (code === undefined && this.house.rules.mode === 'open');
      if (welcome && (await claimName(tx, name, token, now))) {
        if (invite) spendInvite(tx, invite, name);
        return { name, token, isNew: true };
      }
      const holder = await findIdentity(tx, name);
      if (holder?.token_hash === sha256(token)) {
        if (!holder.active) throw deactivated(holder.name);
        return { name: holder.name, token, isNew: false };
      }
      if (!welcome) throw inviteRequired();
      if (!holder) throw tokenTaken();
      throw new Refusal(409, 'name_taken', `The name ${name} is claimed. Choose another.`, { field: 'name' });
    }, 'quiet');
  }

  async rotate(member: Member, chosen?: string): Promise<{ token: string }> {
    refuseMonitoring(member.name);
    const current = member.token;
    if (!current)
      throw new Refusal(
        401,
        'token_required',
        'A session cannot replace a token. Send the token in X-Token.',
      );
    const token = chosen ?? newToken();
    const { replayed } = await this.writes
      .unheld(member, ['rotate token', chosen], async (tx) => {
        // Of two rotations with one old token, the second must not take away what the first was given.
        const replace = (old: string): Promise<boolean> =>
          updateIdentity(tx, { name: member.name, token_hash: sha256(old) }, { token_hash: sha256(token) });
        if ((await replace(current)) || (await replace(token))) return;
        throw new Refusal(401, 'invalid_token', 'The token has just been rotated. Use the new one.');
      })
      .catch((error: unknown) => {
        throw isUniqueViolation(error) ? tokenTaken() : error;
      });
    // No token is stored, so a replay gives the one that stands: the one that authenticated it.
    return { token: replayed && !chosen ? current : token };
  }

  reset(operator: Operator, sentName: string): Promise<{ name: string; token: string }> {
    return this.writes.run(async (tx) => {
      const { name } = found(await findIdentity(tx, sentName), 'identity');
      refuseMonitoring(name);
      const token = newToken();
      await updateIdentity(tx, { name }, { token_hash: sha256(token) });
      await this.audit.record(tx, {
        actor: operator.name,
        action: 'token_reset',
        target_type: 'identity',
        target_id: name,
      });
      return { name, token };
    });
  }
}
