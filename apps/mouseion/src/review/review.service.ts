import { Clock } from '#core';
import { Database } from '#database';
import { Audit, type Page } from '#platform';
import { Injectable } from '@nestjs/common';
import { conflict, notFound } from '../common/common.view.js';
import { Listings } from '../common/listings.js';
import { SecretCheck } from '../common/secret-check.js';
import { FellowsService } from '../fellows/fellows.service.js';
import { type CaseKind, PENDING } from './review-case.entity.js';
import { CASES, lockCase, updateCase } from './review.repository.js';
import type { ApplicationRequest, CaseQuery, DecisionRequest } from './review.requests.js';
import { type CaseView, showCase } from './review.view.js';

@Injectable()
export class ReviewService {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly audit: Audit,
    private readonly listings: Listings,
    private readonly secrets: SecretCheck,
    private readonly fellows: FellowsService,
  ) {}

  list(kind: CaseKind, query: CaseQuery): Promise<Page<CaseView>> {
    return this.listings.page(query, {
      ...CASES,
      where: { kind, fellow_id: query.fellow_id, state: query.state },
      shape: showCase,
    });
  }

  /** A case is decided once. The same decision again changes nothing, so a retry admits no second Fellow. */
  resolve(actor: string, kind: CaseKind, case_id: string, request: DecisionRequest): Promise<CaseView> {
    this.secrets.refuseIn(request);
    const { decision, note } = request;
    return this.db.transaction(async (tx) => {
      const found = await lockCase(tx, kind, case_id);
      if (!found) throw notFound(kind, `${kind}s`);
      if (found.state !== PENDING) {
        if (found.decision === decision) return showCase(found);
        throw conflict(
          `${found.resolved_by} has resolved this ${kind} as "${found.decision}", and that stands.`,
        );
      }
      const { fellow_id } =
        kind === 'application' && decision === 'approve'
          ? await this.fellows.admitIn(tx, actor, found.request as ApplicationRequest)
          : found;
      const outcome = {
        state: 'RESOLVED' as const,
        fellow_id,
        decision,
        decision_note: note ?? null,
        resolved_by: actor,
        resolved_at: this.clock.now(),
      };
      await updateCase(tx, case_id, outcome);
      await this.audit.record(tx, {
        actor,
        action: `${kind}.resolve`,
        target_type: kind,
        target_id: case_id,
        details: { decision },
      });
      return showCase({ ...found, ...outcome });
    });
  }
}
