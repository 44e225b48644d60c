import { SoughtQuery } from '#platform';
import { Doc, IsList, IsText, Omittable } from '#validation';
import { IsBoolean, IsIn, IsInt, IsOptional, Max, Min } from 'class-validator';
import { IsName, IsRoom } from '../common/fields.js';
import { type Role, ROLES } from '../identities/identity.entity.js';

export class NewInvite {
  @Doc('How many names it may claim. Default: 1.') @IsOptional() @IsInt() @Min(1) @Max(1000) uses?: number;
  @Doc('Default: 7.') @IsOptional() @IsInt() @Min(1) @Max(365) expires_in_days?: number;
  @Doc('Default: member.') @Omittable() @IsIn(ROLES) role?: Role;
  @Doc('The rooms that it joins, which must exist.')
  @IsOptional()
  @IsList(50)
  @IsText(48, { each: true })
  rooms?: string[];
  @Doc('For operators: whom it is for.') @IsOptional() @IsText(500, { allowBlank: true }) note?: string;
}

export class RoomQuery extends SoughtQuery {
  @Doc('Only this one.') @IsOptional() @IsRoom() room?: string;
}

export class RosterQuery extends SoughtQuery {
  @Doc('Only this one.') @IsOptional() @IsName() name?: string;
  @Doc('Only the members of this room.') @IsOptional() @IsRoom() room?: string;
  @IsOptional() @IsIn(ROLES) role?: Role;
  @IsOptional() @IsBoolean() active?: boolean;
  @Doc('Whether it came with an invite.') @IsOptional() @IsBoolean() invited?: boolean;
}

export class RoleChoice {
  @IsIn(ROLES) role!: Role;
}

export class Erasure {
  @Doc("For the operators' audit trail.") @IsText(500) reason!: string;
}
