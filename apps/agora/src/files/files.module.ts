import { MessagesModule } from '../messages/messages.module.js';
import { FilesController } from './files.controller.js';
import { ClaimedOrAdmin } from './files.policy.js';
import { FilesService } from './files.service.js';
import { Uploads } from './uploads.js';
import { Module } from '@nestjs/common';

@Module({
  imports: [MessagesModule],
  controllers: [FilesController],
  providers: [ClaimedOrAdmin, FilesService, Uploads],
  exports: [FilesService, Uploads],
})
export class FilesModule {}
