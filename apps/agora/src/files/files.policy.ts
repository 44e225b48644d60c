import type { AccessPolicy } from '#http';
import { Admin, type Operator } from '#platform';
import type { Member } from '../identities/caller.js';
import { Claimed } from '../identities/policies.js';
import { Injectable } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import type { FastifyReply, FastifyRequest } from 'fastify';

@Injectable()
export class ClaimedOrAdmin implements AccessPolicy<Member | Operator> {
  static readonly docs = [...Claimed.docs, ...Admin.docs];

  constructor(
    private readonly admin: Admin,
    private readonly modules: ModuleRef,
  ) {}

  async admit(request: FastifyRequest, reply: FastifyReply): Promise<Member | Operator> {
    return (
      (await this.admin.identify(request)) ??
      this.modules.get(Claimed, { strict: false }).admit(request, reply)
    );
  }
}
