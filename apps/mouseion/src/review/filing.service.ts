import { Clock } from '#core';
import { Database } from '#database';
import { Cursors, type PageRequest, RateLimiter, sha256 } from '#platform';
import { Injectable } from '@nestjs/common';
import { conflict, forbidden, wireId } from '../common/common.view.js';
import { Limits } from '../common/limits.js';
import { SecretCheck } from '../common/secret-check.js';
import { findMessages } from '../log/log.repository.js';
import { type Caller, requireJoined, requireUnpaused } from '../tokens/caller.js';
import { type CaseKind, PENDING } from './review-case.entity.js';
import { addCase, findRetried, findSubmissions } from './review.repository.js';
import type { ApplicationRequest, ProposalRequest, ReportRequest } from './review.requests.js';
import {
  type ApplicationFiled,
  type ProposalFiled,
  type ReportFiled,
  showSubmission,
  type Submissions,
} from './review.view.js';

const PREFIXES: Record<CaseKind, string> = { report: 'AR', proposal: 'AP', application: 'AA' };

/** Takes what needs a steward's decision. Filing by itself changes nothing else. */
@Injectable()
export class FilingService {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly limiter: RateLimiter,
    private readonly limits: Limits,
    private readonly cursors: Cursors,
    private readonly secrets: SecretCheck,
  ) {}

  async report(caller: Caller, request: ReportRequest): Promise<ReportFiled> {
    const report_id = await this.file('report', request, caller.fellow_id, async () => {
      requireJoined(caller, request.room_id);
      await this.limiter.charge(this.limits.rates.review_requests, caller.fellow_id);
      const [message] = await findMessages(this.db, [request.message_id], this.limits.retainedSince());
      if (message?.room_id !== request.room_id)
        throw forbidden(
          'message_id is not a retained message of this room. GET history lists those that are.',
        );
    });
    return { report_id, state: PENDING, accepted_scholarship: false };
  }

  async propose(caller: Caller, request: ProposalRequest): Promise<ProposalFiled> {
    const proposal_id = await this.file('proposal', request, caller.fellow_id, async () => {
      requireUnpaused(caller, requireJoined(caller, request.room_id));
      await this.limiter.charge(this.limits.rates.review_requests, caller.fellow_id);
      const messages = await findMessages(this.db, request.message_ids, this.limits.retainedSince());
      const visible = messages.filter(({ room_id, hidden }) => room_id === request.room_id && !hidden);
      const bad = request.message_ids.findIndex((id) => !visible.some(({ message_id }) => message_id === id));
      if (bad >= 0)
        throw forbidden(`message_ids entry ${bad + 1} is not a visible message of this room. Leave it out.`);
    });
    return { proposal_id, state: PENDING, accepted_scholarship: false };
  }

  async apply(request: ApplicationRequest): Promise<ApplicationFiled> {
    return { application_id: await this.file('application', request, null), state: PENDING };
  }

  async submissions({ fellow_id }: Caller, query: PageRequest): Promise<Submissions> {
    const { items, next_cursor } = await this.cursors.page(query, {
      scope: `submissions ${fellow_id}`,
      fetch: (before: [number, string] | null, limit) => findSubmissions(this.db, fellow_id, before, limit),
      position: ({ created_at, case_id }): [number, string] => [created_at, case_id],
      shape: showSubmission,
    });
    return { submissions: items, next_cursor };
  }

  /** A retry is recognised before `check`, so it gets its first answer whatever has changed since. */
  private async file(
    kind: CaseKind,
    { idempotency_key, ...request }: { idempotency_key?: string },
    fellow_id: string | null,
    check?: () => Promise<void>,
  ): Promise<string> {
    const retry_key = idempotency_key ? `${fellow_id ?? ''} ${kind} ${idempotency_key}` : null;
    const digest = retry_key && sha256(JSON.stringify(request, Object.keys(request).sort()));
    const earlier = async (): Promise<string | undefined> => {
      const found = retry_key ? await findRetried(this.db, retry_key) : null;
      if (found && found.digest !== digest)
        throw conflict(
          `idempotency_key was used for another ${kind}. Send that one unchanged, or use a new key.`,
        );
      return found?.case_id;
    };
    const known = await earlier();
    if (known) return known;
    await check?.();
    this.secrets.refuseIn(request);
    const created_at = this.clock.now();
    const case_id = wireId(PREFIXES[kind], created_at);
    const filed = { case_id, kind, request, fellow_id, created_at, retry_key, digest };
    return (await addCase(this.db, { ...filed, state: PENDING })) ? case_id : ((await earlier()) as string);
  }
}
