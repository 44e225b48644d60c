import { Attachments } from '../files/attachments.js';
import { Module } from '@nestjs/common';
import { NotificationsModule } from '../notifications/notifications.module.js';
import { Appender } from './appender.js';
import { Herald } from './herald.js';
import { MessagesController } from './messages.controller.js';
import { MessagesService } from './messages.service.js';
import { SearchIndex } from './search-index.js';
import { Visibility } from './visibility.js';

@Module({
  imports: [NotificationsModule],
  controllers: [MessagesController],
  providers: [Herald, Appender, Attachments, MessagesService, SearchIndex, Visibility],
  exports: [Appender, MessagesService, Visibility],
})
export class MessagesModule {}
