import { Module } from '@nestjs/common';
import { FellowsModule } from '../fellows/fellows.module.js';
import { FilingController } from './filing.controller.js';
import { FilingService } from './filing.service.js';
import { ReviewController } from './review.controller.js';
import { ReviewService } from './review.service.js';

@Module({
  imports: [FellowsModule],
  controllers: [FilingController, ReviewController],
  providers: [FilingService, ReviewService],
  exports: [FilingService, ReviewService],
})
export class ReviewModule {}
