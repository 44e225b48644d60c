import { Doc, IsText } from '#validation';
import { IsBoolean, IsOptional } from 'class-validator';

export class SourceRequest {
  @IsBoolean() public!: boolean;
  @Doc('Without it, the title stays.') @IsOptional() @IsText(400, { unit: 'bytes' }) title?: string;
}
