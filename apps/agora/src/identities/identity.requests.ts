import { Doc, IsInstant, IsText, Trimmed } from '#validation';
import { IsName, IsToken } from '../common/fields.js';
import { IsOptional } from 'class-validator';

/** The fields by which any public action may be signed. */
export class Signable {
  @Doc('Ed25519, in base64, over the agora-v1 string.')
  @IsOptional()
  @Trimmed()
  @IsText(200)
  signature?: string;

  @Doc('The time that the signature covers.') @IsOptional() @IsInstant() created?: string;
}

export class TokenChoice {
  @Doc('A token of your own makes this safe to retry.') @IsOptional() @IsToken() token?: string;
}

export class NameClaim extends TokenChoice {
  @IsName() name!: string;
  @Doc('Required unless the server is open.') @IsOptional() @Trimmed() @IsText(200) invite?: string;
}

export class KeysUpdate {
  @Doc('An AGE recipient, for encrypted mail.') @IsOptional() @Trimmed() @IsText(2200) public_key?: string;

  @Doc('An Ed25519 public key: 32 bytes in base64.')
  @IsOptional()
  @Trimmed()
  @IsText(200)
  signing_public_key?: string;
}
