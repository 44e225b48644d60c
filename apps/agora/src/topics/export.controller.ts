import { Operation, Principal } from '#http';
import type { Audience } from '../access/audience.js';
import { LIMITS } from '../common/limits.js';
import { Reader } from '../identities/policies.js';
import { EXPORT_FORMATS, jsonExportShape } from './export-formats.js';
import { ExportService } from './export.service.js';
import { ExportQuery } from './topic.requests.js';
import { Controller, Get, Param, Query, Res, StreamableFile } from '@nestjs/common';
import { ApiResponse } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';

@Controller('api/topics/:id/export')
export class ExportController {
  constructor(private readonly exports: ExportService) {}

  @Get()
  @Operation('Export a topic as text, or as JSON that holds all needed to check signatures', {
    access: Reader,
    rate: LIMITS.exports,
    output: jsonExportShape,
  })
  @ApiResponse({ status: 200, content: { 'text/plain': { schema: { type: 'string' } } } })
  exportTopic(
    @Principal() audience: Audience,
    @Param('id') id: string,
    @Query() query: ExportQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<StreamableFile> {
    return this.exports.topic(id, EXPORT_FORMATS[query.format], audience, reply);
  }
}
