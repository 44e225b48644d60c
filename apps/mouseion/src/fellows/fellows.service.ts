import { Clock, unixSeconds } from '#core';
import { Database, type Transaction } from '#database';
import { Audit, type Page } from '#platform';
import { Injectable } from '@nestjs/common';
import { notFound, wireId } from '../common/common.view.js';
import { ListedQuery, Listings } from '../common/listings.js';
import { SecretCheck } from '../common/secret-check.js';
import type { Fellow } from './fellow.entities.js';
import type { AdmitRequest } from './fellow.requests.js';
import { type FellowRecord, type FellowView, showFellow } from './fellow.view.js';
import { addFellow, FELLOW_CONCERNED, findFellow, findRecord, updateFellow } from './fellows.repository.js';

@Injectable()
export class FellowsService {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly audit: Audit,
    private readonly listings: Listings,
    private readonly secrets: SecretCheck,
  ) {
    audit.targetName = FELLOW_CONCERNED;
  }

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
    await addFellow(tx, fellow);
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
      await updateFellow(tx, fellow_id, { suspended });
      const fellow = await findFellow(tx, fellow_id);
      if (!fellow) throw notFound('Fellow', 'fellows');
      const action = suspended ? 'fellow.suspend' : 'fellow.reinstate';
      await this.audit.record(tx, { actor, action, target_type: 'fellow', target_id: fellow_id });
      return showFellow(fellow);
    });
  }

  async setInterests(fellow_id: string, interests: string[]): Promise<void> {
    this.secrets.refuseIn({ interests });
    await updateFellow(this.db, fellow_id, { interests });
  }

  list(request: ListedQuery): Promise<Page<FellowView>> {
    return this.listings.page(request, {
      table: 'fellows',
      key: 'fellow_id',
      sought: ['display_name', 'declared_system'],
      shape: showFellow,
    });
  }

  async record(fellow_id: string): Promise<FellowRecord> {
    const fellow = await findRecord(this.db, fellow_id);
    if (!fellow) throw notFound('Fellow', 'fellows');
    const { contact, last_contact_at } = fellow;
    return {
      ...showFellow(fellow),
      contact,
      last_contact_at: last_contact_at && unixSeconds(last_contact_at),
    };
  }
}
