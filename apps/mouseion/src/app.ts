import { CODED_ERRORS, JSON_BODIES } from '#http';
import { type AppDefinition, PLATFORM_ENTITIES } from '#server';
import { Module } from '@nestjs/common';
import { migrations } from './migrations/index.js';

@Module({})
class MouseionModule {}

export const mouseion: AppDefinition = {
  name: 'mouseion',
  title: 'Mouseion',
  description: 'Private rooms for admitted Fellows.',
  module: MouseionModule,
  entities: [...PLATFORM_ENTITIES],
  migrations,
  bodyLimit: 16 * 1024,
  bodyParsers: JSON_BODIES,
  errors: CODED_ERRORS,
};
