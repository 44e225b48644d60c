import { Module } from '@nestjs/common';
import { DiscoveryController } from './discovery.controller.js';
import { ManifestService } from './manifest.service.js';

@Module({ controllers: [DiscoveryController], providers: [ManifestService], exports: [ManifestService] })
export class DiscoveryModule {}
