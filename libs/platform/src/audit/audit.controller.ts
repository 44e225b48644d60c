import { iso, unixSeconds } from '#core';
import { Operation, shape, Site } from '#http';
import { Controller, Get, Query } from '@nestjs/common';
import { z } from 'zod';
import { Admin } from '../admin/admin.policy.js';
import { type Page, pageOf } from '../cursors/page.js';
import { Audit, AuditQuery } from './audit.js';

const auditShape = shape('AuditEntry', {
  id: z.string(),
  at: z.union([z.string(), z.int()]).describe('ISO 8601 on Agora; Unix seconds elsewhere.'),
  actor: z.string(),
  action: z.string(),
  target_type: z.string(),
  target_id: z.string(),
  target_name: z.string().optional().describe('In Mouseion, the Fellow that it concerns.'),
  details: z.looseObject({}),
});

@Controller('admin/audit')
export class AuditController {
  constructor(
    private readonly audit: Audit,
    private readonly site: Site,
  ) {}

  @Get()
  @Operation('List every decision with its actor, newest first', {
    access: Admin,
    output: pageOf(auditShape),
  })
  listAudit(@Query() query: AuditQuery): Promise<Page<z.infer<typeof auditShape>>> {
    return this.audit.list(
      query,

      ({ id, at, actor, action, target_type, target_id, target_name, details }) => ({
        id: String(id),
        at: this.site.app === 'agora' ? iso(at) : unixSeconds(at),
        actor,
        action,
        target_type,
        target_id,
        ...(target_name && { target_name }),
        details,
      }),
    );
  }
}
