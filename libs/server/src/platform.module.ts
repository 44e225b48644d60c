import { Database } from '#database';
import { AccessGuard, Public } from '#http';
import {
  Admin,
  Audit,
  AuditController,
  ConsoleSessionController,
  Cursors,
  EventOrder,
  Jobs,
  KeyedHash,
  LimitGuard,
  MetricsController,
  PlatformGauges,
  RateLimiter,
  RequestRates,
  SecretScanner,
  Sessions,
  Sources,
  Wakeups,
} from '#platform';
import { type DynamicModule, Module, type Type, type ValueProvider } from '@nestjs/common';
import { APP_GUARD, DiscoveryModule } from '@nestjs/core';
import { ScheduleModule } from '@nestjs/schedule';
import { DocsController } from './docs.controller.js';
import { EmbeddedUpkeep } from './embedded-upkeep.js';
import { GuideController } from './guide.controller.js';
import { HealthController } from './health.controller.js';

const SERVICES = [
  Admin,
  Audit,
  Cursors,
  EventOrder,
  Jobs,
  Public,
  RateLimiter,
  RequestRates,
  SecretScanner,
  Sessions,
  Sources,
  Wakeups,
];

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
      controllers: [
        AuditController,
        ConsoleSessionController,
        DocsController,
        GuideController,
        HealthController,
        MetricsController,
      ],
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
