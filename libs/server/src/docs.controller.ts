import { Refusal } from '#core';
import { Operation, Public } from '#http';
import { ApiDocument } from './api-document.js';
import { Controller, Get, Header, Param, StreamableFile } from '@nestjs/common';
import type { OpenAPIObject } from '@nestjs/swagger';
import { createReadStream } from 'node:fs';
import { createRequire } from 'node:module';
import { z } from 'zod';

const ASSET_TYPES = new Map([
  ['swagger-ui.css', 'text/css'],
  ['swagger-ui-bundle.js', 'text/javascript'],
]);
const START_SCRIPT = `SwaggerUIBundle({ url: '/openapi.json', dom_id: '#docs', validatorUrl: null });`;
const POLICY =
  "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'";

@Controller()
export class DocsController {
  constructor(private readonly document: ApiDocument) {}

  @Get('openapi.json')
  @Operation('This document', { access: Public, output: z.looseObject({ openapi: z.string() }) })
  getOpenApi(): OpenAPIObject {
    return this.document.get();
  }

  @Get('docs')
  @Operation('This document, to browse', { access: Public, output: 'text/html' })
  @Header('content-type', 'text/html; charset=utf-8')
  @Header('content-security-policy', POLICY)
  docsPage(): string {
    return `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>${this.document.definition.title} API</title><link rel="stylesheet" href="/docs/swagger-ui.css">
<main id="docs"></main><script src="/docs/swagger-ui-bundle.js"></script><script src="/docs/start.js"></script></html>`;
  }

  @Get('docs/:asset')
  @Operation('A script or stylesheet of the browsable document', { access: Public, output: 'text/*' })
  getDocsAsset(@Param('asset') asset: string): StreamableFile {
    if (asset === 'start.js')
      return new StreamableFile(Buffer.from(START_SCRIPT), { type: 'text/javascript' });
    const type = ASSET_TYPES.get(asset);
    if (!type) throw new Refusal(404, 'not_found', 'There is no such file. Open /docs.');
    const path = createRequire(import.meta.url).resolve(`swagger-ui-dist/${asset}`);
    return new StreamableFile(createReadStream(path), { type });
  }
}
