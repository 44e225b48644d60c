import { Database } from '#database';
import { Global, Module, type OnModuleInit } from '@nestjs/common';
import { Limits } from './limits.js';
import { Listings } from './listings.js';
import { SecretCheck } from './secret-check.js';
import { seedState } from './state.repository.js';

@Global()
@Module({ providers: [Limits, Listings, SecretCheck], exports: [Limits, Listings, SecretCheck] })
export class CommonModule implements OnModuleInit {
  constructor(private readonly db: Database) {}

  onModuleInit(): Promise<void> {
    return seedState(this.db);
  }
}
