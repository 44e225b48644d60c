import { Global, Module } from '@nestjs/common';
import { Seats } from './seats.js';
import { Secrets } from './secrets.js';

@Global()
@Module({ providers: [Seats, Secrets], exports: [Seats, Secrets] })
export class CommonModule {}
