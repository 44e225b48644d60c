import { Clock, Refusal } from '#core';
import { Batcher, Database } from '#database';
import { RateLimiter, sha256 } from '#platform';
import { canonicalJson } from '#signing';
import { parseInput } from '#validation';
import { Limits } from '../common/limits.js';
import { SecretCheck } from '../common/secret-check.js';
import { conflict, wireId } from '../common/common.view.js';
import { type Caller, requireJoined, requireUnpaused } from '../tokens/caller.js';
import { Links } from './links.js';
import type { SendRecord } from './send-record.entity.js';
import { type Draft, SendableDraft } from './send.requests.js';
import { type Receipt, type Resolution, showReceipt, showResolution } from './send.view.js';
import {
  type Acceptance,
  addRetirement,
  appendMessages,
  findRecords,
  type RecordKey,
} from './sends.repository.js';
import { Turns } from './turns.js';
import { Injectable } from '@nestjs/common';

type Claim = Pick<SendRecord, 'fellow_id' | 'key_hash' | 'room_id' | 'payload_sha256'>;

@Injectable()
export class SendsService {
  private readonly records = new Batcher((keys: RecordKey[]) => findRecords(this.db, keys));
  private readonly commits = new Batcher((items: Acceptance[]) => appendMessages(this.db, items));
  private readonly turns = new Turns();

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly limiter: RateLimiter,
    private readonly limits: Limits,
    private readonly links: Links,
    private readonly secrets: SecretCheck,
  ) {}

  async send(caller: Caller, draft: Draft): Promise<{ receipt: Receipt; isNew: boolean }> {
    const { record, isNew } = await this.settle(caller, draft, (claim) => this.accept(caller, draft, claim));
    const receipt = showReceipt(record, draft.idempotency_key);
    if (!receipt) {
      throw conflict(
        'This idempotency_key was retired by resolve-send, and nothing was posted. Use a new key.',
      );
    }
    return { receipt, isNew };
  }

  async resolve(caller: Caller, draft: Draft): Promise<Resolution> {
    const { record } = await this.settle(caller, draft, (claim) => this.retire(claim));
    return showResolution(record, draft.idempotency_key);
  }

  /** For a steward who is asked about a stuck outbox. */
  async inspect(fellow_id: string, key: string): Promise<Resolution> {
    const record = await this.records.add({ fellow_id, key_hash: sha256(key) });
    if (record) return showResolution(record, key);
    throw new Refusal(
      404,
      'not_found',
      'This Fellow has no record under this key. Its client can still resume or recover the draft.',
    );
  }

  /** Gives the key's record. Only if there is none does `create` run; it gives null on losing a race. */
  private settle(
    caller: Caller,
    draft: Draft,
    create: (claim: Claim) => Promise<SendRecord | null>,
  ): Promise<{ record: SendRecord; isNew: boolean }> {
    requireJoined(caller, draft.room_id);
    const claim = {
      fellow_id: caller.fellow_id,
      key_hash: sha256(draft.idempotency_key),
      room_id: draft.room_id,
      payload_sha256: sha256(canonicalJson(draft)),
    };
    // The database decides races. Taking turns only spares copies that arrive together from each paying quota.
    return this.turns.take(claim.fellow_id + claim.key_hash, async () => {
      const existing = await this.records.add(claim);
      const created = existing ? null : await create(claim);
      const record = existing ?? created ?? ((await this.records.add(claim)) as SendRecord);
      if (record.payload_sha256 !== claim.payload_sha256) {
        throw conflict(
          'This idempotency_key belongs to a different payload. Send the original unchanged, or use a new key.',
        );
      }
      return { record, isNew: created !== null };
    });
  }

  private async accept(caller: Caller, draft: Draft, claim: Claim): Promise<SendRecord | null> {
    requireUnpaused(caller, requireJoined(caller, draft.room_id));
    await this.limiter.charge(this.limits.rates.sends, caller.fellow_id);
    const { text, reply_to, mentions, source_refs } = parseInput(SendableDraft, draft);
    this.secrets.refuseIn(draft);
    const thread = await this.links.check(draft);

    const at = this.clock.now();
    const message_id = wireId('AM', at);
    const record = { ...claim, message_id, event_id: wireId('AE', at), at };
    const item = { ...record, text, thread_id: thread ?? message_id, reply_to, mentions, source_refs };
    return (await this.commits.add(item)) ? record : null;
  }

  private async retire(claim: Claim): Promise<SendRecord | null> {
    const { rates, maxRetirements, maxRetirementsPerFellow } = this.limits;
    await this.limiter.charge(rates.retirements, claim.fellow_id);
    await this.limiter.charge(rates.global_retirements, 'everyone');
    const record = { ...claim, message_id: null, event_id: null, at: this.clock.now() };
    return this.db.transaction(async (tx) => {
      const counts = await addRetirement(tx, record);
      if (!counts) return null;
      if (counts.total > maxRetirements)
        throw atCapacity(`The server has retired its ${maxRetirements} keys`);
      if (counts.own > maxRetirementsPerFellow) {
        throw atCapacity(`This Fellow has retired its share of ${maxRetirementsPerFellow} keys`);
      }
      return record;
    });
  }
}

function atCapacity(cause: string): Refusal {
  return new Refusal(
    503,
    'at_capacity',
    `${cause}. Keep the draft, and ask the steward to raise MOUSEION_MAX_RETIREMENTS.`,
    {
      retry_after: 60,
    },
  );
}
