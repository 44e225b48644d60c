import { Module } from '@nestjs/common';
import { EnvelopesModule } from '../envelopes/envelopes.module.js';
import { SubcommunitiesController } from './subcommunities.controller.js';
import { SubcommunitiesRepository } from './subcommunities.repository.js';
import { SubcommunitiesService } from './subcommunities.service.js';

@Module({
  imports: [EnvelopesModule],
  controllers: [SubcommunitiesController],
  providers: [SubcommunitiesRepository, SubcommunitiesService],
  exports: [SubcommunitiesRepository, SubcommunitiesService],
})
export class SubcommunitiesModule {}
