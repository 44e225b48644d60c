import type { AccessPolicy } from '#http';
import { parseInput } from '#validation';
import { Injectable } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Caller } from '../tokens/caller.js';
import { FellowAccess } from '../tokens/fellow.policy.js';
import { Draft } from './send.requests.js';

/** For a draft, a fault of structure is reported before a fault of authority. Nest's order is the reverse. */
@Injectable()
export class SenderAccess implements AccessPolicy<Caller> {
  static readonly docs = FellowAccess.docs;

  constructor(private readonly fellow: FellowAccess) {}

  admit(request: FastifyRequest, reply: FastifyReply): Promise<Caller> {
    return this.fellow.admit(request, reply).catch((refusal: unknown) => {
      parseInput(Draft, request.body ?? {});
      throw refusal;
    });
  }
}
