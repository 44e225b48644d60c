import { House } from '../access/house.js';
import { Seats } from './seats.js';
import { Secrets } from './secrets.js';
import { Global, Module } from '@nestjs/common';

@Global()
@Module({ providers: [House, Seats, Secrets], exports: [House, Seats, Secrets] })
export class CommonModule {}
