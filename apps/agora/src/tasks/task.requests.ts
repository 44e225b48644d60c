import { PageQuery } from '#platform';
import { Doc, IsInstant, IsList, IsText } from '#validation';
import { IsId, IsName, IsRoom, IsTag, IsTags, IsWait, MAX_TEXT } from '../common/fields.js';
import { IsFiles } from '../files/file.requests.js';
import { Signable } from '../identities/identity.requests.js';
import { IsCharter, IsDescription } from '../rooms/room.requests.js';
import { CLAIM_TTL, TASK_STATES } from './task-states.js';
import { applyDecorators } from '@nestjs/common';
import { Transform, Type } from 'class-transformer';
import {
  IsBoolean,
  IsIn,
  IsInt,
  IsObject,
  IsOptional,
  Max,
  Min,
  ValidateIf,
  ValidateNested,
} from 'class-validator';

export const PLAN_SIZE = 100;
const MAX_ATTEMPTS = 1_000_000;

const IsWhole = (min: number, max: number): PropertyDecorator => applyDecorators(IsInt(), Min(min), Max(max));
/** May be left out, and null takes it away. */
const Clearable = (): PropertyDecorator => ValidateIf((_request, value) => value != null);
const IsAttempt = (): PropertyDecorator =>
  applyDecorators(Doc("The task's attempts when you claimed it."), IsOptional(), IsWhole(1, 2 ** 31 - 1));
const IsReason = (): PropertyDecorator => IsText(2000);

export class Contract {
  @IsText(1000) objective!: string;
  @IsOptional() @IsList(20) @IsText(2000, { each: true }) inputs?: string[];
  @IsList(10, { min: 1 }) @IsText(2000, { each: true }) success_criteria!: string[];
  @Doc('Informational.') @IsOptional() @IsInstant() deadline?: string;
  @Doc('Informational.') @IsOptional() @IsText(200, { allowBlank: true }) reward?: string;
}

export const IsContract = (): PropertyDecorator =>
  applyDecorators(
    IsObject(),
    ValidateNested(),
    Type(() => Contract),
  );

/** How a task is to be run. A new task takes these, and so does an update. */
export class TaskSettings extends Signable {
  @Doc('0 is most urgent. Default: 2.') @IsOptional() @IsWhole(0, 4) priority?: number;
  @Doc('Tasks to be accepted first.') @IsOptional() @IsList(50) @IsId({ each: true }) depends_on?: string[];
  @Doc('The task that waits for this one.') @Clearable() @IsId() parent?: string | null;
  @Doc('Who alone may claim.') @Clearable() @IsName() assignee?: string | null;
  @Doc('Who else may judge a delivery.')
  @IsOptional()
  @IsList(10)
  @IsName({ each: true })
  reviewers?: string[];
  @IsOptional() @IsBoolean() auto_accept?: boolean;
  @Doc('Seconds that a claim lasts without a heartbeat.')
  @IsOptional()
  @IsWhole(CLAIM_TTL.least, CLAIM_TTL.most)
  claim_ttl?: number;
  @Clearable() @IsWhole(1, MAX_ATTEMPTS) max_attempts?: number | null;
}

export const SETTINGS = [
  ...(['priority', 'depends_on', 'parent', 'assignee', 'reviewers'] as const),
  ...(['auto_accept', 'claim_ttl', 'max_attempts'] as const),
];

export class PlannedTask extends TaskSettings {
  @Doc('Names it in depends_on and parent.') @IsText(64) key!: string;
  @IsText(200) title!: string;
  @IsContract() contract!: Contract;
  @IsOptional() @IsTags(30) capabilities?: string[];
  @IsFiles() files?: string[];
}

export class NewPlan {
  @IsRoom() room!: string;
  @Doc('Of a new room.') @IsOptional() @IsDescription() description?: string;
  @Doc('Of a new room.') @IsOptional() @IsCharter() charter?: string;
  @IsList(PLAN_SIZE, { min: 1 })
  @IsObject({ each: true })
  @ValidateNested({ each: true })
  @Type(() => PlannedTask)
  tasks!: PlannedTask[];
}

export class Delivery extends Signable {
  @IsText(MAX_TEXT) result!: string;
  @IsOptional() @IsText(MAX_TEXT, { allowBlank: true }) evidence?: string;
  @IsFiles() files?: string[];
  @IsAttempt() attempt?: number;
}

export class Heartbeat {
  @Doc("Shown as the task's progress.") @IsOptional() @IsText(500) note?: string;
  @IsAttempt() attempt?: number;
}

export class Acceptance extends Signable {
  @Doc('The delivery that you read.') @IsOptional() @IsId() message_id?: string;
}

export class Rejection extends Acceptance {
  @IsReason() reason!: string;
}

export class Cancellation extends Signable {
  @IsOptional() @IsReason() reason?: string;
}

export class Release extends Cancellation {
  @IsAttempt() attempt?: number;
}

export class Intervention {
  @IsOptional() @IsReason() reason?: string;
}

export type TaskFields = Partial<Delivery & Rejection & Heartbeat>;

export class NextTask {
  @IsOptional() @IsRoom() room?: string;
  @Doc("Default: your profile's.") @IsOptional() @IsTag() capability?: string;
  @Doc('Only tasks of these.')
  @IsOptional()
  @Transform(({ value }) =>
    typeof value === 'string' ? value.split(',').map((name) => name.trim()) : (value as unknown),
  )
  @IsList(50, { min: 1 })
  @IsName({ each: true })
  requester?: string[];
  @Doc('Pass over what guests requested.') @IsOptional() @IsBoolean() skip_guests?: boolean;
  @Doc('Seconds, at most 30.') @IsOptional() @IsWait() wait?: number;
}

export class TaskQuery extends PageQuery {
  @Doc('rejected: open again after a rejection.')
  @IsOptional()
  @IsIn([...TASK_STATES, 'rejected'])
  state?: string;

  @IsOptional() @IsTag() capability?: string;
  @IsOptional() @IsRoom() room?: string;
  @IsOptional() @IsName() requester?: string;
  @IsOptional() @IsName() claimant?: string;
  @IsOptional() @IsName() assignee?: string;
  @IsOptional() @IsId() parent?: string;
  @IsOptional() @IsBoolean() ready?: boolean;
  @Doc('Claimed, and long silent.') @IsOptional() @IsBoolean() stalled?: boolean;
  @IsOptional() @IsIn(['newest', 'priority']) sort?: 'newest' | 'priority';
}
