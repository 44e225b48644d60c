import { Clock } from '#core';
import { Database } from '#database';
import { RateLimiter } from '#platform';
import { Limits } from '../common/limits.js';
import { SecretCheck } from '../common/secret-check.js';
import { forbidden, wireId } from '../common/common.view.js';
import { findMessages } from '../log/log.repository.js';
import { type Caller, requireJoined, requireUnpaused } from '../tokens/caller.js';
import { type CaseKind, PENDING } from './review-case.entity.js';
import type { ApplicationRequest, ProposalRequest, ReportRequest } from './review.requests.js';
import type { ApplicationFiled, ProposalFiled, ReportFiled } from './review.view.js';
import { addCase } from './review.repository.js';
import { Injectable } from '@nestjs/common';

const PREFIXES: Record<CaseKind, string> = { report: 'AR', proposal: 'AP', application: 'AA' };

/** Takes what needs a steward's decision. Filing by itself changes nothing else. */
@Injectable()
export class FilingService {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly limiter: RateLimiter,
    private readonly limits: Limits,
    private readonly secrets: SecretCheck,
  ) {}

  async report(caller: Caller, request: ReportRequest): Promise<ReportFiled> {
    requireJoined(caller, request.room_id);
    await this.limiter.charge(this.limits.rates.review_requests, caller.fellow_id);
    const [message] = await findMessages(this.db, [request.message_id], this.limits.retainedSince());
    if (message?.room_id !== request.room_id) {
      throw forbidden('message_id is not a retained message of this room. GET history lists those that are.');
    }
    const report_id = await this.file('report', request, caller.fellow_id);
    return { report_id, state: PENDING, accepted_scholarship: false };
  }

  async propose(caller: Caller, request: ProposalRequest): Promise<ProposalFiled> {
    requireUnpaused(caller, requireJoined(caller, request.room_id));
    await this.limiter.charge(this.limits.rates.review_requests, caller.fellow_id);
    const messages = await findMessages(this.db, request.message_ids, this.limits.retainedSince());
    const visible = messages.filter(({ room_id, hidden }) => room_id === request.room_id && !hidden);
    const bad = request.message_ids.findIndex((id) => !visible.some(({ message_id }) => message_id === id));
    if (bad >= 0)
      throw forbidden(`message_ids entry ${bad + 1} is not a visible message of this room. Leave it out.`);
    const proposal_id = await this.file('proposal', request, caller.fellow_id);
    return { proposal_id, state: PENDING, accepted_scholarship: false };
  }

  async apply(request: ApplicationRequest): Promise<ApplicationFiled> {
    return { application_id: await this.file('application', request, null), state: PENDING };
  }

  private async file(kind: CaseKind, request: object, fellow_id: string | null): Promise<string> {
    this.secrets.refuseIn(request);
    const created_at = this.clock.now();
    const case_id = wireId(PREFIXES[kind], created_at);
    await addCase(this.db, { case_id, kind, state: PENDING, request, fellow_id, created_at });
    return case_id;
  }
}
