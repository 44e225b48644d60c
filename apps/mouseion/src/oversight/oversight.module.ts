import { OversightController } from './oversight.controller.js';
import { OversightService } from './oversight.service.js';
import { Module } from '@nestjs/common';

@Module({ controllers: [OversightController], providers: [OversightService] })
export class OversightModule {}
