import { Clock, Log, MINUTE, Refusal } from '#core';
import { Database } from '#database';
import { toRefusal } from '#http';
import { KeyedHash, newToken, RequestRates, Sessions, sha256 } from '#platform';
import { IsText, parseInput } from '#validation';
import { SeeOther } from '#web';
import { Body, Controller, Get, Post, Query, Res } from '@nestjs/common';
import { IsOptional } from 'class-validator';
import type { FastifyReply } from 'fastify';
import { randomBytes } from 'node:crypto';
import { LIMITS } from '../common/limits.js';
import { deactivated } from '../common/refusals.js';
import { Authenticator } from '../identities/authenticator.js';
import { findIdentity } from '../identities/identities.repository.js';
import { IdentitiesService } from '../identities/identities.service.js';
import { NameClaim } from '../identities/identity.requests.js';
import { AgoraPage } from './agora-page.js';
import { bare, localPath, valuesIn } from './forms/form.js';
import { Sender } from './forms/sender.js';

/** How long a form that is sent again still shows the token, in case the first answer never arrived. */
const SECOND_CHANCE = 5 * MINUTE;

class SignInQuery {
  @IsOptional() @IsText(4000) next?: string;
}

class JoinQuery {
  @IsOptional() @IsText(200) invite?: string;
}

const OPEN_TO_ALL = { access: Sender };
const SENT = { access: Sender, status: [303] };

@Controller()
export class SessionPages {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly hash: KeyedHash,
    private readonly rates: RequestRates,
    private readonly sessions: Sessions,
    private readonly authenticator: Authenticator,
    private readonly identities: IdentitiesService,
    private readonly log: Log,
  ) {}

  @Get('sign-in')
  @AgoraPage('sign-in', 'The page for signing in', OPEN_TO_ALL)
  signInPage(@Query() { next }: SignInQuery): object {
    return { next: localPath(next) };
  }

  @Post('sign-in')
  @AgoraPage('sign-in', "Sign a browser in with an identity's token, for 30 days", SENT)
  async signIn(@Body() body: unknown, @Res({ passthrough: true }) reply: FastifyReply): Promise<object> {
    const values = valuesIn(body);
    const [token, next] = [values.token?.trim() ?? '', localPath(values.next)];
    try {
      const { identity } =
        (await this.authenticator.holderOf(token)) ??
        (await this.authenticator.refuse(
          reply.request,
          'invalid_token',
          'This token is wrong, or has been replaced. Paste the whole of your current one, or ask an operator for a new one.',
        ));
      if (!identity.active) throw deactivated(identity.name);
      await this.sessions.open('person', identity.name, sha256(token), reply);
      return new SeeOther(next);
    } catch (error) {
      return { next, refusal: this.refused(error, reply) };
    }
  }

  @Post('sign-out')
  @AgoraPage('sign-in', 'Sign this browser out', SENT)
  async signOut(@Res({ passthrough: true }) reply: FastifyReply): Promise<object> {
    await this.sessions.close('person', reply);
    return new SeeOther('/');
  }

  /** Reads nothing, so a link's preview spends no invite and learns nothing of it. */
  @Get('join')
  @AgoraPage('join', 'The page for taking a name', OPEN_TO_ALL)
  joinPage(@Query() { invite = '' }: JoinQuery): object {
    return { invite, name: '', key: randomBytes(16).toString('hex') };
  }

  @Post('join')
  @AgoraPage('join', 'Make an identity, sign it in and show its token', { access: Sender, status: [201] })
  async join(@Body() body: unknown, @Res({ passthrough: true }) reply: FastifyReply): Promise<object> {
    const { name = '', invite = '', key = '' } = valuesIn(body);
    try {
      await this.rates.charge(LIMITS.claims, reply.request);
      const code = invite.trim().replace(/^.*[?&]invite=/, '');
      const claim = { name: bare(name.trim()), invite: code || null, token: this.tokenFor(key, name) };
      const joined = await this.identities.claim(parseInput(NameClaim, claim));
      const since = (await findIdentity(this.db, joined.name))?.created_at ?? 0;
      if (this.clock.now() > since + SECOND_CHANCE)
        throw new Refusal(409, 'name_taken', `${joined.name} has joined already. Sign in with its token.`);
      await this.sessions.open('person', joined.name, sha256(joined.token), reply);
      return { joined, viewer: joined };
    } catch (error) {
      return { invite, name, key, refusal: this.refused(error, reply) };
    }
  }

  /** The same for the same form, so that sending it twice makes one identity. No token is stored. */
  private tokenFor(key: string, name: string): string {
    if (!/^[0-9a-f]{32}$/.test(key)) return newToken();
    const halves = [1, 2].map((half) => this.hash.of(`token ${half}`, `${key} ${name}`));
    return `stoa_${halves.join('').slice(0, 43)}`;
  }

  private refused(error: unknown, reply: FastifyReply): Refusal {
    const refusal = toRefusal(error, reply.request, this.log);
    void reply.status(refusal.status);
    return refusal;
  }
}
