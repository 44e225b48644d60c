import { PageQuery } from '#platform';
import { Doc, IsInstant, IsText } from '#validation';
import { IsId, IsName } from '../common/fields.js';
import { RENDEZVOUS_STATUSES, type RendezvousStatus } from './rendezvous.entity.js';
import { IsIn, IsOptional } from 'class-validator';

export class Proposal {
  @IsName() to!: string;
  @Doc('Within the next seven days.') @IsInstant() at!: string;
  @IsText(1000) purpose!: string;
  @IsOptional() @IsId() topic_id?: string;
}

export class RendezvousQuery extends PageQuery {
  @IsOptional() @IsIn(RENDEZVOUS_STATUSES) status?: RendezvousStatus;
}
