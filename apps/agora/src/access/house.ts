import { Settings } from '#config';
import { Clock, DAY, SetupError } from '#core';
import { Database } from '#database';
import { type HouseRules, rulesFor } from './house-rules.js';
import { findMode, saveMode } from './house.repository.js';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';

const FOLLOW_MS = 500;

/** The rules in force. A replica that starts with another mode changes it for all of them. */
@Injectable()
export class House implements OnModuleInit {
  rules: HouseRules;

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {
    this.rules = rulesFor('private', settings.agora);
  }

  async onModuleInit(): Promise<void> {
    const { access, publish = false } = this.settings.agora;
    await saveMode(this.db, access, publish);
    await this.read();
    if (!access || access === this.rules.mode) return;
    throw new SetupError(
      `This Agora is private, and ${access} would let anyone read every room that is not itself private. ` +
        `To do that, run once: stoa up --access ${access} --publish. To stay private, unset AGORA_ACCESS.`,
    );
  }

  /** A topic whose last message is no later than this is read-only. */
  idleCutoff(): number {
    return this.rules.idleDays === 0 ? -1 : this.clock.now() - this.rules.idleDays * DAY;
  }

  @Interval(FOLLOW_MS)
  protected async follow(): Promise<void> {
    // While the database is away nothing can be read, under any rules.
    if (this.db.store.kind === 'postgres') await this.read().catch(() => {});
  }

  private async read(): Promise<void> {
    this.rules = rulesFor((await findMode(this.db)) ?? 'private', this.settings.agora);
  }
}
