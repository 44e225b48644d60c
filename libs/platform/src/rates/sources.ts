import { KeyedHash } from '../keys.js';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import ipaddr from 'ipaddr.js';
import { isIP } from 'node:net';

declare module 'fastify' {
  interface FastifyRequest {
    /** Kept by `Sources`. */
    source?: string;
  }
}

/** An IPv4 address, or an IPv6 /64. IPv4-mapped IPv6 is IPv4. */
export function networkOf({ ip, socket }: FastifyRequest): string {
  const address = isIP(ip) ? ip : (socket.remoteAddress ?? '');
  if (isIP(address) !== 6) return address;
  const parsed = ipaddr.process(address.replace(/%.*/, ''));
  return parsed instanceof ipaddr.IPv6 ? parsed.parts.slice(0, 4).join(':') : parsed.toString();
}

@Injectable()
export class Sources {
  constructor(private readonly hash: KeyedHash) {}

  /** Where a request comes from, as a keyed hash: the only form in which an address is stored. */
  of(request: FastifyRequest): string {
    return (request.source ??= this.hash.of('source', networkOf(request)));
  }
}
