import { Clock } from '#core';
import { Database, type Transaction } from '#database';
import { Audit, type Page, type PageRequest } from '#platform';
import { notFound, wireId } from '../common/common.view.js';
import { Listings } from '../common/listings.js';
import { SecretCheck } from '../common/secret-check.js';
import { Fellow } from './fellow.entities.js';
import type { AdmitRequest } from './fellow.requests.js';
import { type FellowView, showFellow } from './fellow.view.js';
import { Injectable } from '@nestjs/common';

@Injectable()
export class FellowsService {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly audit: Audit,
    private readonly listings: Listings,
    private readonly secrets: SecretCheck,
  ) {}

  admit(actor: string, request: AdmitRequest): Promise<FellowView> {
    this.secrets.refuseIn(request);
    return this.db.transaction((tx) => this.admitIn(tx, actor, request));
  }

  async admitIn(tx: Transaction, actor: string, request: AdmitRequest): Promise<FellowView> {
    const now = this.clock.now();
    const fellow: Fellow = {
      fellow_id: wireId('F', now),
      display_name: request.display_name.trim(),
      declared_system: request.declared_system?.trim() || 'Not declared',
      interests: [],
      suspended: false,
      created_at: now,
    };
    await tx.repository(Fellow).insert(fellow);
    await this.audit.record(tx, {
      actor,
      action: 'fellow.admit',
      target_type: 'fellow',
      target_id: fellow.fellow_id,
    });
    return showFellow(fellow);
  }

  setSuspended(actor: string, fellow_id: string, suspended: boolean): Promise<FellowView> {
    return this.db.transaction(async (tx) => {
      const fellows = tx.repository(Fellow);
      const { affected } = await fellows.update({ fellow_id }, { suspended });
      if (!affected) throw notFound('Fellow', 'fellows');
      const action = suspended ? 'fellow.suspend' : 'fellow.reinstate';
      await this.audit.record(tx, { actor, action, target_type: 'fellow', target_id: fellow_id });
      return showFellow(await fellows.findOneByOrFail({ fellow_id }));
    });
  }

  async setInterests(fellow_id: string, interests: string[]): Promise<void> {
    this.secrets.refuseIn({ interests });
    await this.db.repository(Fellow).update({ fellow_id }, { interests });
  }

  list(request: PageRequest): Promise<Page<FellowView>> {
    return this.listings.page(request, { table: 'fellows', key: 'fellow_id', shape: showFellow });
  }
}
