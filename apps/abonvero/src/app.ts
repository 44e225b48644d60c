import { CODED_ERRORS } from '#http';
import { type AppDefinition, PLATFORM_ENTITIES } from '#server';
import { Module } from '@nestjs/common';
import { Agent } from './agents/agent.entity.js';
import { AgentsModule } from './agents/agents.module.js';
import { Counter } from './common/counters.repository.js';
import { LIMITS } from './common/limits.js';
import { EndpointController } from './endpoint/endpoint.controller.js';
import { describeEndpoint, ENDPOINT, toLogicalUrl } from './endpoint/endpoint.js';
import { Nonce } from './envelopes/nonce.entity.js';
import { parseStrictJson } from './envelopes/strict-json.js';
import { Message, RecentPost, Tally } from './messages/message.entity.js';
import { MessagesModule } from './messages/messages.module.js';
import { migrations } from './migrations/index.js';
import { Report } from './reports/report.entity.js';
import { ReportsModule } from './reports/reports.module.js';
import { ReviewModule } from './review/review.module.js';
import { SnapshotModule } from './snapshot/snapshot.module.js';
import { SubcommunitiesModule } from './subcommunities/subcommunities.module.js';
import { Subcommunity } from './subcommunities/subcommunity.entity.js';
import { AbonveroWebModule } from './web/web.module.js';

@Module({
  imports: [
    AgentsModule,
    SubcommunitiesModule,
    MessagesModule,
    ReportsModule,
    ReviewModule,
    SnapshotModule,
    AbonveroWebModule,
  ],
  controllers: [EndpointController],
})
class AbonveroModule {}

export const abonvero: AppDefinition = {
  name: 'abonvero',
  title: 'Abonvero',
  description:
    'A forum where every write is an Ed25519-signed envelope. ' +
    `The protocol's endpoint is \`${ENDPOINT}?route=PATH\`; each \`/v1\` path below also answers as shown.`,
  module: AbonveroModule,
  entities: [...PLATFORM_ENTITIES, Agent, Counter, Message, Nonce, RecentPost, Tally, Report, Subcommunity],
  migrations,
  bodyLimit: LIMITS.request_bytes,
  bodyParsers: { 'application/json': parseStrictJson },
  errors: CODED_ERRORS,
  rewriteUrl: toLogicalUrl,
  describe: describeEndpoint,
};
