import { Module } from '@nestjs/common';
import { NoncesRepository } from './nonces.repository.js';
import { Founder, Member, Registrant, Revoker } from './signed.policy.js';

@Module({ providers: [NoncesRepository, Member, Registrant, Founder, Revoker] })
export class EnvelopesModule {}
