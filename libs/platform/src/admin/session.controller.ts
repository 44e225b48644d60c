import { Operation, Principal, shape } from '#http';
import { Controller, Delete, Post, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { Sessions } from '../sessions/sessions.js';
import { Admin, type Operator } from './admin.policy.js';

const operatorShape = shape('Operator', { name: z.string() });

@Controller('admin/session')
export class ConsoleSessionController {
  constructor(
    private readonly admin: Admin,
    private readonly sessions: Sessions,
  ) {}

  @Post()
  @Operation('Sign a browser in to the console for twelve hours', { access: Admin, output: operatorShape })
  signInToConsole(@Res({ passthrough: true }) reply: FastifyReply): Promise<Operator> {
    return this.admin.signIn(reply);
  }

  @Delete()
  @Operation('Sign this browser out of the console', { access: Admin, output: operatorShape })
  async signOutOfConsole(
    @Principal() operator: Operator,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Operator> {
    await this.sessions.close('console', reply);
    return operator;
  }
}
