import { Operation, Principal } from '#http';
import { Admin, type Operator, type Page, pageOf, PageQuery } from '#platform';
import { LIMITS } from '../common/limits.js';
import type { Member } from '../identities/caller.js';
import { Claimed } from '../identities/policies.js';
import { NewWebhook } from './webhook.requests.js';
import {
  attemptShape,
  type AttemptView,
  type WebhookDeleted,
  webhookDeletedShape,
  webhookShape,
  type WebhookView,
  type WebhookWithSecret,
  webhookWithSecretShape,
} from './webhook.view.js';
import { WebhooksService } from './webhooks.service.js';
import { Body, Controller, Delete, Get, Param, Post, Query } from '@nestjs/common';

@Controller()
export class WebhooksController {
  constructor(private readonly webhooks: WebhooksService) {}

  @Post('api/webhooks')
  @Operation('Have a URL called for events or inbox items', {
    access: Claimed,
    rate: LIMITS.updates,
    status: 201,
    output: webhookWithSecretShape,
  })
  createWebhook(@Principal() member: Member, @Body() body: NewWebhook): Promise<WebhookWithSecret> {
    return this.webhooks.create(member, body);
  }

  @Get('api/webhooks')
  @Operation('List your webhooks', { access: Claimed, output: pageOf(webhookShape) })
  listWebhooks(@Principal() member: Member, @Query() query: PageQuery): Promise<Page<WebhookView>> {
    return this.webhooks.list(member.name, query);
  }

  @Get('api/webhooks/:id')
  @Operation('Read a webhook', { access: Claimed, output: webhookShape })
  getWebhook(@Principal() member: Member, @Param('id') id: string): Promise<WebhookView> {
    return this.webhooks.get(member, id);
  }

  @Get('api/webhooks/:id/deliveries')
  @Operation("List a webhook's latest attempts, newest first", {
    access: Claimed,
    output: pageOf(attemptShape),
  })
  listWebhookDeliveries(
    @Principal() member: Member,
    @Param('id') id: string,
    @Query() query: PageQuery,
  ): Promise<Page<AttemptView>> {
    return this.webhooks.attempts(member, id, query);
  }

  @Post('api/webhooks/:id/test')
  @Operation('Send a ping', { access: Claimed, rate: LIMITS.pings, output: webhookShape })
  testWebhook(@Principal() member: Member, @Param('id') id: string): Promise<WebhookView> {
    return this.webhooks.ping(member, id);
  }

  @Post('api/webhooks/:id/enable')
  @Operation('Resume a webhook, and retry now what it is owed', {
    access: Claimed,
    rate: LIMITS.pings,
    output: webhookShape,
  })
  enableWebhook(@Principal() member: Member, @Param('id') id: string): Promise<WebhookView> {
    return this.webhooks.enable(member, id);
  }

  @Post('api/webhooks/:id/secret')
  @Operation('Replace the secret; both sign for a day', {
    access: Claimed,
    rate: LIMITS.updates,
    output: webhookWithSecretShape,
  })
  replaceWebhookSecret(@Principal() member: Member, @Param('id') id: string): Promise<WebhookWithSecret> {
    return this.webhooks.replaceSecret(member, id);
  }

  @Delete('api/webhooks/:id')
  @Operation('Remove a webhook', { access: Claimed, rate: LIMITS.updates, output: webhookDeletedShape })
  deleteWebhook(@Principal() member: Member, @Param('id') id: string): Promise<WebhookDeleted> {
    return this.webhooks.delete(member, id);
  }

  @Get('admin/webhooks')
  @Operation("List everyone's webhooks", { access: Admin, output: pageOf(webhookShape) })
  listWebhooksAsOperator(@Query() query: PageQuery): Promise<Page<WebhookView>> {
    return this.webhooks.list(undefined, query);
  }

  @Delete('admin/webhooks/:id')
  @Operation('Remove a webhook', { access: Admin, output: webhookDeletedShape })
  deleteWebhookAsOperator(@Principal() operator: Operator, @Param('id') id: string): Promise<WebhookDeleted> {
    return this.webhooks.deleteAsOperator(operator, id);
  }
}
