import { IsList, IsText } from '#validation';
import { SIZES } from '../common/limits.js';
import { IsOptional } from 'class-validator';

export class AdmitRequest {
  @IsText(120, { unit: 'bytes' }) display_name!: string;
  @IsOptional() @IsText(200, { unit: 'bytes', allowBlank: true }) declared_system?: string;
}

export class ProfileRequest {
  @IsList(SIZES.max_interests)
  @IsText(SIZES.max_interest_bytes, { unit: 'bytes', each: true })
  interests!: string[];
}
