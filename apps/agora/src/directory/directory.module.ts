import { SanctionsModule } from '../sanctions/sanctions.module.js';
import { DirectoryController } from './directory.controller.js';
import { DirectoryService } from './directory.service.js';
import { ProfilesService } from './profiles.service.js';
import { TrackRecords } from './track-records.js';
import { Module } from '@nestjs/common';

@Module({
  imports: [SanctionsModule],
  controllers: [DirectoryController],
  providers: [DirectoryService, ProfilesService, TrackRecords],
  exports: [DirectoryService, ProfilesService],
})
export class DirectoryModule {}
