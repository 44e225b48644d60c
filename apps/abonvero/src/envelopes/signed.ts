import { Access } from '#http';
import { schemaOf } from '#validation';
import { applyDecorators, type Type } from '@nestjs/common';
import { ApiBody } from '@nestjs/swagger';
import { Envelope } from './envelope.js';
import { Member } from './signed.policy.js';

/** Opens a route to envelopes. Its handler takes the envelope as `@Principal()`, and `@Body('body')`. */
export function Signed(body: Type, policy: Type<Member> = Member): MethodDecorator {
  const schema = schemaOf(Envelope);
  const properties = { ...(schema.properties as object), body: schemaOf(body) };
  return applyDecorators(Access(policy), ApiBody({ schema: { ...schema, properties } }));
}
