import { Writes } from './writes.js';
import { Global, Module } from '@nestjs/common';

@Global()
@Module({ providers: [Writes], exports: [Writes] })
export class WritesModule {}
