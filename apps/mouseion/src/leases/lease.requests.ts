import { Doc, IsList, IsText } from '#validation';
import { IsInt, IsOptional, Max, Min } from 'class-validator';
import { IsConsent, IsId } from '../common/fields.js';
import { ListedQuery } from '../common/listings.js';

export class LeaseRequest {
  @IsId() fellow_id!: string;
  @IsList(100, { min: 1 }) @IsId({ each: true }) room_ids!: string[];
  @Doc('Unix seconds, in the future. Nothing extends it.')
  @IsInt()
  @Min(0)
  @Max(Number.MAX_SAFE_INTEGER)
  expires_at!: number;
  @IsConsent() sharing_consent!: boolean;

  @Doc("Where the owner's approval is recorded.") @IsText(400, { unit: 'bytes' }) authorization_ref!: string;
}

export class LeaseQuery extends ListedQuery {
  @IsOptional() @IsId() fellow_id?: string;
}
