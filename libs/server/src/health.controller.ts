import { Refusal } from '#core';
import { Database } from '#database';
import { Operation, Public, Site } from '#http';
import { ApiDocument } from './api-document.js';
import { countMigrations } from './upkeep.repository.js';
import { Controller, Get } from '@nestjs/common';
import { z } from 'zod';

const health = z.object({ status: z.literal('ok') });

@Controller()
export class HealthController {
  constructor(
    private readonly db: Database,
    private readonly site: Site,
    private readonly document: ApiDocument,
  ) {}

  @Get('healthz')
  @Operation('The process is alive', { access: Public, output: health })
  getHealth(): z.infer<typeof health> {
    return { status: 'ok' };
  }

  @Get('readyz')
  @Operation('The database is migrated and takes writes', { access: Public, output: health })
  async getReadiness(): Promise<z.infer<typeof health>> {
    await this.db.store.writeCheck.run(this.db.schema);
    const applied = await countMigrations(this.db);
    if (applied < this.document.definition.migrations.length || this.site.stopping.aborted) {
      throw new Refusal(
        503,
        'not_ready',
        'This instance is stopping or its database is not migrated. Use another.',
        {
          retry_after: 2,
        },
      );
    }
    return { status: 'ok' };
  }
}
