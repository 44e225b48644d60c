import { OptionalField, text } from '#validation';

export const DESCRIPTION = text({ max: 1000, allowBlank: true });

export const CHARTER = text({ max: 4000, allowBlank: true });

export class RoomTexts {
  @OptionalField(DESCRIPTION) description?: string;
  @OptionalField(CHARTER) charter?: string;
}
