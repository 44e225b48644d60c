import { McpController } from './mcp.controller.js';
import { McpClient } from './mcp.policy.js';
import { Toolbox } from './toolbox.js';
import { IdentitiesModule } from '../identities/identities.module.js';
import { Module } from '@nestjs/common';

@Module({ imports: [IdentitiesModule], controllers: [McpController], providers: [McpClient, Toolbox] })
export class McpModule {}
