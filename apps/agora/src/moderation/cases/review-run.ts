import type { Database, Transaction } from '#database';
import type { Audit } from '#platform';
import { markHam } from '../../messages/changes.repository.js';
import { lockAnyMessage } from '../../messages/messages.repository.js';
import type { Writes } from '../../writes/writes.js';
import { type Judge, type JudgeItem, type Judgement, type JudgeSession, plainItem } from '../judges/judge.js';
import { judgedText } from '../judges/lessons.repository.js';
import { type BlurbList, decisionOnBlurb } from './blurbs.js';
import { findHistory } from './history.repository.js';
import { findStillWaiting, findWaiting, type MessagePurpose, type Waiting } from './review.repository.js';
import type { Verdicts } from './verdicts.js';

const CHUNK = 100;

/** What the server itself wrote, or an operator cleared, goes to no judge: reports on it are dismissed. */
const isSettled = (row: Waiting): boolean =>
  row.classification === 'EXEMPT' || row.operator_verdict === 'HAM';

export interface RunParts {
  db: Database;
  audit: Audit;
  writes: Writes;
  verdicts: Verdicts;
  judge: Judge;
  session: JudgeSession;
  stopping: AbortSignal;
}

/** One run of the batch. It reads a chunk, judges it outside any transaction, and then applies what still holds. */
export class ReviewRun {
  readonly counts = { ham: 0, spam: 0, removed: 0, restored: 0, upheld: 0, denied: 0 };
  private readonly actor: string;

  constructor(private readonly parts: RunParts) {
    this.actor = `judge:${parts.judge.name}`;
  }

  /** Messages after `upTo` wait for the next run, so that a busy forum cannot keep this one going. */
  async messages(purpose: MessagePurpose, upTo: number): Promise<void> {
    for (let after = 0; this.goesOn;) {
      const rows = await findWaiting(this.parts.db, purpose, after, upTo, CHUNK);
      if (rows.length === 0) return;
      after = rows.at(-1)?.seq as number;
      const answers = await this.judgeMessages(purpose, rows);
      const plain =
        purpose === 'post' ? rows.filter((row) => answers.get(row.message_id)?.verdict === 'HAM') : [];
      if (plain.length > 0) this.counts.ham += await this.parts.writes.run((tx) => this.pass(tx, plain));
      // One commit each, so that other writers never wait for more than one.
      for (const row of rows) {
        const answer = plain.includes(row) ? undefined : answers.get(row.message_id);
        const outcome = answer && (await this.parts.writes.run((tx) => this.rule(tx, purpose, row, answer)));
        if (outcome) this.counts[outcome]++;
      }
    }
  }

  async blurbs(list: BlurbList): Promise<void> {
    const { db, writes, audit } = this.parts;
    for (let after = ''; this.goesOn;) {
      const blurbs = await list(db, after, CHUNK);
      if (blurbs.length === 0) return;
      after = blurbs.at(-1)?.key as string;
      const answers = await this.ask(blurbs.map(({ id, text }) => plainItem(id, text, 'profile')));
      for (const blurb of blurbs) {
        const answer = answers.get(blurb.id);
        if (!answer) continue;
        await writes.run(async (tx) => {
          if (!(await blurb.classify(tx, answer.verdict === 'HAM' ? 'HAM' : 'SPAM'))) return;
          await audit.record(tx, decisionOnBlurb(blurb, this.actor, answer));
          tx.afterCommit(() => this.counts[answer.verdict === 'HAM' ? 'ham' : 'spam']++);
        });
      }
    }
  }

  private get goesOn(): boolean {
    return !this.parts.session.stopped && !this.parts.stopping.aborted;
  }

  private async ask(items: JudgeItem[]): Promise<Map<string, Judgement>> {
    const answers = items.length > 0 ? await this.parts.session.judge(items) : [];
    return new Map(answers.map((answer) => [answer.id, answer]));
  }

  private async judgeMessages(purpose: MessagePurpose, rows: Waiting[]): Promise<Map<string, Judgement>> {
    const answers = await this.ask(
      rows
        .filter((row) => !isSettled(row))
        .map(({ message_id: id, title, charter, reasons, argument, requested, ...row }) => {
          return {
            id,
            purpose,
            text: judgedText(row, row.annex),
            title,
            charter,
            reasons,
            argument,
            requested,
          };
        }),
    );
    for (const { message_id: id } of rows.filter(isSettled)) answers.set(id, { id, verdict: 'HAM' });
    return answers;
  }

  private async pass(tx: Transaction, rows: Waiting[]): Promise<number> {
    const ids = await markHam(
      tx,
      rows.map(({ seq }) => seq),
    );
    const decision = {
      actor: this.actor,
      action: 'judged_ham',
      target_type: 'message',
      details: { verdict: 'HAM' },
    };
    await this.parts.audit.record(tx, ...ids.map((target_id) => ({ ...decision, target_id })));
    return ids.length;
  }

  private async rule(
    tx: Transaction,
    purpose: MessagePurpose,
    row: Waiting,
    { verdict, signals }: Judgement,
  ): Promise<keyof ReviewRun['counts'] | undefined> {
    const { verdicts, judge } = this.parts;
    await lockAnyMessage(tx, row.message_id);
    const message = await findStillWaiting(tx, purpose, row.seq);
    if (message?.text !== row.text) return undefined;
    if (verdict !== 'HAM' && (await findHistory(tx, message)).operator_verdict === 'HAM') return undefined;
    // A removal that the built-in judge confirmed is its own verdict, and learning from that would only harden its errors.
    const teaches = purpose === 'report' && verdict === 'SPAM' && judge.name !== 'builtin';
    const weighs = row.operator_verdict ? [] : judge.weighs;
    const ruling = { verdict, signals, actor: this.actor, weighs, teaches };
    if (purpose === 'appeal') return verdicts.decideAppeal(tx, message, ruling);
    await verdicts.apply(tx, message, ruling);
    return purpose === 'post' ? 'spam' : verdict === 'HAM' ? 'restored' : 'removed';
  }
}
