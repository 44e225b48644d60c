import { IsText } from '#validation';
import { IsConsent, IsId } from '../common/fields.js';

export class ConnectRequest {
  @IsId() lease_id!: string;
  @IsText(512, { unit: 'bytes' }) renewal_secret!: string;
  @IsConsent() consent!: boolean;
}

export class NoFields {}
