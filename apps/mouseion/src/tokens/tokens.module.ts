import { Module } from '@nestjs/common';
import { FellowsModule } from '../fellows/fellows.module.js';
import { FellowAccess } from './fellow.policy.js';
import { OriginCheck } from './origin-check.js';
import { TokensController } from './tokens.controller.js';
import { TokensService } from './tokens.service.js';

@Module({
  imports: [FellowsModule],
  controllers: [TokensController],
  providers: [TokensService, FellowAccess, OriginCheck],
  exports: [TokensService, FellowAccess],
})
export class TokensModule {}
