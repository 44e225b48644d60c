import { packagePath } from '#config';
import { Clock } from '#core';
import { Site } from '#http';
import { Injectable } from '@nestjs/common';
import { Eta } from 'eta';
import type { FastifyReply } from 'fastify';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { visible } from '../browser/text.js';
import { escape, helpers } from './helpers.js';

const SHARED = packagePath('libs/web/assets/views');

const HEADERS = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
  'referrer-policy': 'same-origin',
  // The back button shows a stored page without asking, and with it what has been hidden since.
  'cache-control': 'no-store',
};

/** What stands around every page of one app. */
export abstract class Masthead {
  abstract title: string;
  abstract tagline: string;
  /** By path, in order. */
  abstract links: Record<string, string>;
  /** The path that takes `?q=`, if there is one. */
  abstract search?: string;
  /** Whether people sign in, at /sign-in. */
  abstract accounts?: boolean;
}

/** Renders the templates in the app's `assets` folder. The shared ones are named with a leading `@`. */
@Injectable()
export class Views {
  private readonly eta: Eta;

  constructor(
    private readonly site: Site,
    private readonly clock: Clock,
    private readonly masthead: Masthead,
  ) {
    this.eta = new Eta({
      views: packagePath('apps', site.app, 'assets'),
      cache: true,
      functionHeader: `const { ${Object.keys(helpers(0, {})).join(', ')} } = it;`,
      escapeFunction(value) {
        if (value === undefined) throw new Error('A template printed a value that it was not given.');
        return escape(visible(String(value)));
      },
    });
    for (const file of readdirSync(SHARED))
      this.eta.loadTemplate(`@${basename(file, '.eta')}`, readFileSync(join(SHARED, file), 'utf8'));
  }

  /** Sets the reply's headers, and gives its body. */
  render(reply: FastifyReply, template: string, data: object, type = 'text/html'): string {
    const query = (reply.request.query ?? {}) as Record<string, unknown>;
    const body = this.eta.render(template, {
      ...helpers(this.clock.now(), query),
      app: this.site.app,
      origin: this.site.origin,
      masthead: this.masthead,
      route: reply.request.routeOptions.url,
      here: reply.request.method === 'GET' ? reply.request.url : '/',
      viewer: (reply.request as { principal?: unknown }).principal,
      query,
      ...data,
    });
    void reply.headers(HEADERS).type(`${type}; charset=utf-8`);
    return body;
  }
}
