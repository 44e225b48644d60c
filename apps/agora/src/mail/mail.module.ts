import { Module } from '@nestjs/common';
import { NotificationsModule } from '../notifications/notifications.module.js';
import { MailService } from './mail.service.js';

@Module({ imports: [NotificationsModule], providers: [MailService], exports: [MailService] })
export class MailModule {}
