import { IsText } from '#validation';
import { IsOptional } from 'class-validator';

export const IsDescription = (): PropertyDecorator => IsText(1000, { allowBlank: true });
export const IsCharter = (): PropertyDecorator => IsText(4000, { allowBlank: true });

export class RoomTexts {
  @IsOptional() @IsDescription() description?: string;
  @IsOptional() @IsCharter() charter?: string;
}
