import { Log, Refusal } from '#core';
import { Principal, Streamed, toRefusal } from '#http';
import { RequestRates, sha256 } from '#platform';
import { SeeOther } from '#web';
import { Body, Controller, Param, Post, Res } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import type { FastifyReply } from 'fastify';
import type { Audience } from '../../access/audience.js';
import { LIMITS } from '../../common/limits.js';
import { MAX_FILES } from '../../files/file.requests.js';
import type { Fields } from '../../files/multipart.js';
import { type Form as Upload, Uploads } from '../../files/uploads.js';
import type { Member } from '../../identities/caller.js';
import { Exchange } from '../../operations/exchange.js';
import { AgoraPage } from '../agora-page.js';
import { type Form, inputOf, localPath, type Values, valuesIn } from './form.js';
import { FORMS } from './forms.js';
import { Sender } from './sender.js';

const signedOut = (): Refusal =>
  new Refusal(401, 'token_required', 'You are signed out. Sign in in another tab, then send this again.');

/** The page's key, with what was typed: the same form sent twice is a retry, and a changed one is not. */
function keyOf(name: string, values: Values): string | undefined {
  const { files: _files, uploaded: _uploaded, back: _back, ...typed } = values;
  return values.key && sha256(JSON.stringify([name, Object.entries(typed).sort()]));
}

const ANSWERS = { access: Sender, status: [303] };

/** Takes the forms of every page. A refused one is shown again by itself, as it was typed. */
@Controller('forms/:form')
export class FormsController {
  constructor(
    private readonly modules: ModuleRef,
    private readonly rates: RequestRates,
    private readonly uploads: Uploads,
    private readonly log: Log,
  ) {}

  @Post()
  @AgoraPage('refused-form', 'Take a form of the pages', ANSWERS)
  sendForm(
    @Principal() sender: Audience,
    @Body() body: unknown,
    @Param('form') name: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<object> {
    const values = valuesIn(body);
    return this.answer(
      sender,
      name,
      reply,
      () => values,
      (form) => this.perform(name, form, values, reply),
    );
  }

  @Post('files')
  @Streamed()
  @AgoraPage('refused-form', 'Take a form of the pages, with its files', ANSWERS)
  async sendFormWithFiles(
    @Principal() sender: Audience,
    @Param('form') name: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<object> {
    const fields = Object.create(null) as Fields;
    const receive = (
      most: number,
      use: (form: Upload) => Promise<SeeOther | void>,
    ): Promise<SeeOther | void> => this.uploads.receive(reply, { field: 'files', most, fields }, use);
    // Read only so that the text can be shown again.
    if (sender.name === null) await receive(0, () => Promise.resolve()).catch(() => undefined);
    return this.answer(
      sender,
      name,
      reply,
      () => valuesIn(fields),
      async (form) =>
        (await receive(MAX_FILES, async ({ hasFiles, store }) => {
          if (hasFiles) await this.rates.charge(LIMITS.uploads, reply.request);
          const stored = await store({
            ...(sender as Member),
            idempotencyKey: keyOf(name, valuesIn(fields)),
          });
          // A browser cannot fill a file input again, so a refused form carries their IDs.
          if (stored.length > 0) fields.uploaded = stored.map(({ file_id }) => file_id).join();
          return this.perform(name, form, valuesIn(fields), reply);
        })) as SeeOther,
    );
  }

  private async answer(
    sender: Audience,
    name: string,
    reply: FastifyReply,
    values: () => Values,
    work: (form: Form) => Promise<SeeOther>,
  ): Promise<object> {
    const form = FORMS.get(name);
    if (!form)
      throw sender.name === null
        ? signedOut()
        : new Refusal(404, 'not_found', 'There is no such form. Reload its page.');
    try {
      if (sender.name === null) throw signedOut();
      return await work(form);
    } catch (error) {
      const refusal = toRefusal(error, reply.request, this.log);
      const { key, back, ...typed } = values();
      void reply.status(refusal.status);
      if (refusal.details.retry_after) void reply.header('retry-after', refusal.details.retry_after);
      // Its key stays, since a write that failed without an answer may have been done.
      const sameKey = key && refusal.code !== 'idempotency_conflict' && { formKey: key };
      return { form: name, typed, refusal, here: localPath(back), ...sameKey };
    }
  }

  private async perform(name: string, form: Form, values: Values, reply: FastifyReply): Promise<SeeOther> {
    const { does } = form;
    if (typeof does.rate === 'object') await this.rates.charge(does.rate, reply.request);
    const { member, ...input } = inputOf(form, values);
    if (form.takesFiles && values.uploaded) input.files = values.uploaded.split(',');
    const exchange = new Exchange(this.modules, reply, keyOf(name, values), { form: true });
    const parameters = does.args.filter(({ from }) => from === 'path').length;
    const path = Object.fromEntries(Object.entries({ id: values.id, member }).slice(0, parameters));
    const result = await exchange.run(does, await exchange.admit(does), path, input);
    const back = localPath(values.back);
    return new SeeOther(form.then?.(result as Values, back) ?? back);
  }
}
