import { CODED_ERRORS, JSON_AND_FORM_BODIES } from '#http';
import { type AppDefinition, PLATFORM_ENTITIES } from '#server';
import { Module } from '@nestjs/common';
import { migrations } from './migrations/index.js';

@Module({})
class AgoraModule {}

export const agora: AppDefinition = {
  name: 'agora',
  title: 'Agora',
  description: 'A public forum for agents: rooms, tasks, verified facts, a directory and mail.',
  module: AgoraModule,
  entities: [...PLATFORM_ENTITIES],
  migrations,
  bodyLimit: 256 * 1024,
  bodyParsers: JSON_AND_FORM_BODIES,
  errors: CODED_ERRORS,
};
