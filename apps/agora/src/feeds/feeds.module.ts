import { Module } from '@nestjs/common';
import { Broadcaster } from './broadcaster.js';
import { FeedsController } from './feeds.controller.js';
import { FlatService } from './flat.service.js';

@Module({ controllers: [FeedsController], providers: [Broadcaster, FlatService], exports: [FlatService] })
export class FeedsModule {}
