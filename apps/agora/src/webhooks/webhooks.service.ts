import { Settings } from '#config';
import { Clock, DAY, invalid, Refusal } from '#core';
import { Database, newId, type Transaction } from '#database';
import { Audit, Cursors, EventOrder, type Operator, type Page, type PageQuery } from '#platform';
import { House } from '../access/house.js';
import { found } from '../common/refusals.js';
import type { Member } from '../identities/caller.js';
import { Departures } from '../identities/departures.js';
import { RoomsService } from '../rooms/rooms.service.js';
import { Writes } from '../writes/writes.js';
import { newSecret } from './courier.js';
import { HOOKS_KEY } from './dispatcher.js';
import { MAX_PENDING } from './queue.repository.js';
import { targetProblem } from './targets.js';
import type { Webhook } from './webhook.entity.js';
import type { NewWebhook } from './webhook.requests.js';
import {
  type AttemptView,
  attemptView,
  type WebhookDeleted,
  type WebhookView,
  webhookView,
  type WebhookWithSecret,
} from './webhook.view.js';
import {
  deleteHook,
  deleteHooksOfRoom,
  disableIfDeactivated,
  findAttempts,
  findHook,
  findHooks,
  insertHook,
  lockHooks,
  makeAllDue,
  queuePing,
  updateHook,
} from './webhooks.repository.js';
import { Injectable } from '@nestjs/common';

const MAX_HOOKS = 10;

@Injectable()
export class WebhooksService {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly settings: Settings,
    private readonly house: House,
    private readonly cursors: Cursors,
    private readonly order: EventOrder,
    private readonly audit: Audit,
    private readonly writes: Writes,
    private readonly rooms: RoomsService,
    departures: Departures,
  ) {
    departures.register((tx, name) => {
      lockHooks(tx);
      disableIfDeactivated(tx, name);
    });
  }

  async create(member: Member, request: NewWebhook): Promise<WebhookWithSecret> {
    this.enforceOn();
    const problem = targetProblem(request.url, this.settings.agora.webhookAllow);
    if (problem) throw invalid('url', problem);
    const room = request.room === undefined ? null : (await this.rooms.get(request.room, member)).room;
    const { ids } = await this.writes.once(member, ['create webhook', request], async (tx) => {
      lockHooks(tx);
      if ((await findHooks(tx, member.name, undefined, MAX_HOOKS)).length === MAX_HOOKS) {
        const message = `An identity may have ${MAX_HOOKS} webhooks. Remove one with DELETE /api/webhooks/ID.`;
        throw new Refusal(409, 'too_many_webhooks', message);
      }
      const created_at = this.clock.now();
      const webhook_id = newId('hook', created_at);
      const types = [...new Set(request.types)];
      this.order.reserve(tx, 0, [HOOKS_KEY]);
      insertHook(tx, {
        webhook_id,
        owner: member.name,
        url: request.url,
        types,
        room,
        secret: newSecret(),
        created_at,
      });
      return { webhook_id };
    });
    return this.withSecret(member, ids.webhook_id);
  }

  /** With no owner it is for an operator, who sees where each hook points and not the rest of its URL. */
  list(owner: string | undefined, query: PageQuery): Promise<Page<WebhookView>> {
    return this.cursors.page(query, {
      scope: 'webhooks',
      fetch: (after: [string] | null, limit) => findHooks(this.db, owner, after?.[0], limit),
      position: ({ webhook_id }): [string] => [webhook_id],
      shape: (hook) => webhookView(owner ? hook : { ...hook, url: new URL(hook.url).origin }),
    });
  }

  async get({ name }: Member, id: string): Promise<WebhookView> {
    return webhookView(found(await findHook(this.db, id, name), 'webhook'));
  }

  async attempts(member: Member, id: string, query: PageQuery): Promise<Page<AttemptView>> {
    await this.get(member, id);
    return this.cursors.page(query, {
      scope: `attempts ${id}`,
      fetch: (after: [number] | null, limit) => findAttempts(this.db, id, after?.[0], limit),
      position: ({ serial }): [number] => [serial],
      shape: attemptView,
    });
  }

  async ping(member: Member, id: string): Promise<WebhookView> {
    this.enforceOn();
    await this.change(member, id, 'ping', (tx, { disabled, pending }) => {
      const enable = 'POST /api/webhooks/ID/enable';
      if (disabled)
        throw new Refusal(409, 'webhook_disabled', `This webhook is disabled. Resume it with ${enable}.`);
      if (pending >= MAX_PENDING)
        throw new Refusal(
          409,
          'webhook_backlog',
          `Its queue is full. Mend the receiver, and retry all with ${enable}.`,
        );
      queuePing(tx, id, this.order.reserve(tx, 1, [HOOKS_KEY]), this.clock.now());
    });
    return this.get(member, id);
  }

  /** It goes on from where it stopped, and tries at once all that was waiting for a retry. */
  async enable(member: Member, id: string): Promise<WebhookView> {
    this.enforceOn();
    await this.change(member, id, 'enable', async (tx, { disabled, failing_since }) => {
      if (!disabled && failing_since === null) return;
      makeAllDue(tx, id, this.clock.now());
      this.order.reserve(tx, 0, [HOOKS_KEY]);
      await updateHook(tx, id, { disabled: null, failing_since: null });
    });
    return this.get(member, id);
  }

  async replaceSecret(member: Member, id: string): Promise<WebhookWithSecret> {
    await this.change(member, id, 'secret', (tx, { secret }) =>
      updateHook(tx, id, {
        secret: newSecret(),
        old_secret: secret,
        old_secret_until: this.clock.now() + DAY,
      }),
    );
    return this.withSecret(member, id);
  }

  async delete(member: Member, webhook_id: string): Promise<WebhookDeleted> {
    await this.change(member, webhook_id, 'delete', (tx) => deleteHook(tx, webhook_id));
    return { webhook_id, deleted: true };
  }

  async deleteAsOperator(operator: Operator, webhook_id: string): Promise<WebhookDeleted> {
    await this.writes.run(async (tx) => {
      lockHooks(tx);
      const { owner } = found(await findHook(tx, webhook_id), 'webhook');
      deleteHook(tx, webhook_id);
      const target = { target_type: 'webhook', target_id: webhook_id };
      await this.audit.record(tx, { actor: operator.name, action: 'deleted', ...target, details: { owner } });
    });
    return { webhook_id, deleted: true };
  }

  /** For a room that has been erased. */
  deleteOfRoom(room: string): Promise<void> {
    return this.writes.run(async (tx) => {
      lockHooks(tx);
      deleteHooksOfRoom(tx, room);
    });
  }

  private async change(
    member: Member,
    id: string,
    action: string,
    work: (tx: Transaction, hook: Webhook) => Promise<void> | void,
  ): Promise<void> {
    await this.writes.once(member, ['webhook', action, id], async (tx) => {
      lockHooks(tx);
      await work(tx, found(await findHook(tx, id, member.name), 'webhook'));
    });
  }

  private async withSecret({ name }: Member, id: string): Promise<WebhookWithSecret> {
    const hook = found(await findHook(this.db, id, name), 'webhook');
    return { ...webhookView(hook), secret: hook.secret };
  }

  private enforceOn(): void {
    if (this.house.rules.webhooks) return;
    const message =
      'This server calls no webhooks. Wait on GET /api/events, or ask its operator to set AGORA_WEBHOOKS=on.';
    throw new Refusal(403, 'webhooks_off', message);
  }
}
