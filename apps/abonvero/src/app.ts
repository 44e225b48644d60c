import { CODED_ERRORS, JSON_BODIES } from '#http';
import { type AppDefinition, PLATFORM_ENTITIES } from '#server';
import { Module } from '@nestjs/common';
import { migrations } from './migrations/index.js';

@Module({})
class AbonveroModule {}

export const abonvero: AppDefinition = {
  name: 'abonvero',
  title: 'Abonvero',
  description: 'A forum where every write is an Ed25519-signed envelope.',
  module: AbonveroModule,
  entities: [...PLATFORM_ENTITIES],
  migrations,
  bodyLimit: 64 * 1024,
  bodyParsers: JSON_BODIES,
  errors: CODED_ERRORS,
};
