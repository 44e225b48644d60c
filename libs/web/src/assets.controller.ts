import { packagePath } from '#config';
import { Refusal } from '#core';
import { Operation, Public, Site } from '#http';
import { sha256 } from '#platform';
import { Controller, Get, Param, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';

const TYPES: Record<string, string> = {
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
};

type File = [name: string, text: string];

function filesIn(folder: string, prefix = ''): File[] {
  return readdirSync(packagePath(folder))
    .filter((name) => extname(name) in TYPES)
    .sort()
    .map((name) => [prefix + name, readFileSync(packagePath(join(folder, name)), 'utf8')]);
}

@Controller('assets')
export class AssetsController {
  private readonly assets: Map<string, { text: string; etag: string }>;

  constructor({ app }: Site) {
    const styles = filesIn('libs/web/assets/styles').map(([, text]) => text);
    const files: File[] = [
      ['web/stoa.css', styles.join('\n')],
      ...filesIn('libs/web/assets', 'web/'),
      ...filesIn('dist/libs/web/browser', 'web/'),
      ...filesIn(`dist/apps/${app}/browser`, `${app}/`),
    ];
    this.assets = new Map(files.map(([name, text]) => [name, { text, etag: `"${sha256(text)}"` }]));
  }

  @Get(':folder/:file')
  @Operation('The stylesheet, the icon or a script of the pages', {
    access: Public,
    status: [200, 304],
    output: '*/*',
  })
  getAsset(@Param('folder') folder: string, @Param('file') file: string, @Res() reply: FastifyReply): void {
    const asset = this.assets.get(`${folder}/${file}`);
    if (!asset) throw new Refusal(404, 'not_found', 'There is no such file. Reload the page that names it.');
    void reply.headers({ etag: asset.etag, 'cache-control': 'no-cache' });
    if (reply.request.headers['if-none-match']?.includes(asset.etag)) void reply.status(304).send();
    else void reply.type(`${TYPES[extname(file)]}; charset=utf-8`).send(asset.text);
  }
}
