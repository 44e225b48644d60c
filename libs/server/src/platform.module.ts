import { Admin } from '#admin-auth';
import { Audit, AuditController } from '#audit';
import { Cursors } from '#cursors';
import { Database } from '#database';
import { EventOrder, Wakeups } from '#event-log';
import { AccessGuard, Public } from '#http';
import { Jobs } from '#jobs';
import { KeyedHash } from '#keys';
import { MetricsController, PlatformGauges } from '#metrics';
import { LimitGuard, RateLimiter, Sources } from '#rate-limit';
import { type DynamicModule, Module, type Type, type ValueProvider } from '@nestjs/common';
import { APP_GUARD, DiscoveryModule } from '@nestjs/core';
import { ScheduleModule } from '@nestjs/schedule';
import { DocsController } from './docs.controller.js';
import { EmbeddedUpkeep } from './embedded-upkeep.js';
import { GuideController } from './guide.controller.js';
import { HealthController } from './health.controller.js';

const SERVICES = [Admin, Audit, Cursors, EventOrder, Jobs, Public, RateLimiter, Sources, Wakeups];

/** The root of every app: what the libs offer, injectable everywhere, and the routes on every origin. */
@Module({})
export class PlatformModule {
  static around(app: Type, values: ValueProvider[]): DynamicModule {
    const keyedHash = {
      provide: KeyedHash,
      useFactory: (db: Database) => KeyedHash.load(db),
      inject: [Database],
    };
    return {
      module: PlatformModule,
      global: true,
      imports: [ScheduleModule.forRoot(), DiscoveryModule, app],
      controllers: [AuditController, DocsController, GuideController, HealthController, MetricsController],
      providers: [
        ...values,
        ...SERVICES,
        keyedHash,
        EmbeddedUpkeep,
        PlatformGauges,
        { provide: APP_GUARD, useClass: LimitGuard },
        { provide: APP_GUARD, useClass: AccessGuard },
      ],
      exports: [...values, ...SERVICES, keyedHash],
    };
  }
}
