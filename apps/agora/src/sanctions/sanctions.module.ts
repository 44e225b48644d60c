import { Module } from '@nestjs/common';
import { SanctionsService } from './sanctions.service.js';

@Module({ providers: [SanctionsService], exports: [SanctionsService] })
export class SanctionsModule {}
