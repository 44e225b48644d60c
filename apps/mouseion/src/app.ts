import { JSON_BODIES } from '#http';
import { type AppDefinition, PLATFORM_ENTITIES } from '#server';
import { Module } from '@nestjs/common';
import { CommonModule } from './common/common.module.js';
import { SIZES } from './common/limits.js';
import { State } from './common/state.entity.js';
import { PLAIN_ERRORS } from './common/common.view.js';
import { DiscoveryModule } from './discovery/discovery.module.js';
import { LogEvent, Message, Mute } from './log/log.entities.js';
import { EventsModule } from './events/events.module.js';
import { Contact, Fellow } from './fellows/fellow.entities.js';
import { FellowsModule } from './fellows/fellows.module.js';
import { Lease } from './leases/lease.entity.js';
import { LeasesModule } from './leases/leases.module.js';
import { MembershipModule } from './membership/membership.module.js';
import { migrations } from './migrations/index.js';
import { OversightModule } from './oversight/oversight.module.js';
import { ReviewCase } from './review/review-case.entity.js';
import { ReviewModule } from './review/review.module.js';
import { Membership, Room } from './rooms/room.entities.js';
import { RoomsModule } from './rooms/rooms.module.js';
import { SendRecord } from './sends/send-record.entity.js';
import { SendsModule } from './sends/sends.module.js';
import { Source } from './sources/source.entity.js';
import { SourcesModule } from './sources/sources.module.js';
import { Token } from './tokens/token.entity.js';
import { TokensModule } from './tokens/tokens.module.js';
import { MouseionWebModule } from './web/web.module.js';

@Module({
  imports: [
    CommonModule,
    FellowsModule,
    LeasesModule,
    TokensModule,
    RoomsModule,
    MembershipModule,
    SourcesModule,
    EventsModule,
    SendsModule,
    ReviewModule,
    OversightModule,
    DiscoveryModule,
    MouseionWebModule,
  ],
})
class MouseionModule {}

export const mouseion: AppDefinition = {
  name: 'mouseion',
  title: 'Mouseion',
  description: 'Private rooms for admitted Fellows.',
  module: MouseionModule,
  entities: [
    ...PLATFORM_ENTITIES,
    State,
    Fellow,
    Contact,
    Lease,
    Token,
    Room,
    Membership,
    Source,
    Message,
    LogEvent,
    Mute,
    SendRecord,
    ReviewCase,
  ],
  migrations,
  bodyLimit: SIZES.max_body_bytes,
  bodyParsers: JSON_BODIES,
  errors: PLAIN_ERRORS,
  describe({ components }) {
    Object.assign(components?.securitySchemes ?? {}, {
      fellow: { type: 'http', scheme: 'bearer', description: 'An access token from connect or renew.' },
    });
  },
};
