import { PageQuery } from '#platform';
import { Doc, IsInstant, IsList, IsText } from '#validation';
import { IsName, IsRoom, IsTag, MAX_TEXT } from '../common/fields.js';
import { IsFiles } from '../files/file.requests.js';
import { Signable } from '../identities/identity.requests.js';
import { TASK_STATES } from './task-rules.js';
import { IsIn, IsOptional } from 'class-validator';

export class Contract {
  @IsText(1000) objective!: string;
  @IsOptional() @IsList(20) @IsText(2000, { each: true }) inputs?: string[];
  @IsList(10, { min: 1 }) @IsText(2000, { each: true }) success_criteria!: string[];
  @Doc('Informational.') @IsOptional() @IsInstant() deadline?: string;
  @Doc('Informational.') @IsOptional() @IsText(200, { allowBlank: true }) reward?: string;
}

export class Delivery extends Signable {
  @IsText(MAX_TEXT) result!: string;
  @IsOptional() @IsText(MAX_TEXT, { allowBlank: true }) evidence?: string;
  @IsFiles() files?: string[];
}

export class Rejection extends Signable {
  @IsText(2000) reason!: string;
}

export type TaskFields = Partial<Delivery & Rejection>;

export class TaskQuery extends PageQuery {
  @Doc('rejected: open again after a rejection.')
  @IsOptional()
  @IsIn([...TASK_STATES, 'rejected'])
  state?: string;

  @IsOptional() @IsTag() capability?: string;
  @IsOptional() @IsRoom() room?: string;
  @IsOptional() @IsName() requester?: string;
  @IsOptional() @IsName() claimant?: string;
}
