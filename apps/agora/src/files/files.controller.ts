import { Operation, Principal, Streamed } from '#http';
import { Admin, type Operator, type Page, pageOf, PageQuery } from '#platform';
import { type Audience, OPERATOR } from '../access/audience.js';
import { LIMITS } from '../common/limits.js';
import type { Member } from '../identities/caller.js';
import { Claimed, Reader } from '../identities/policies.js';
import { TextFile, TextQuery } from './file.requests.js';
import { fileShape, type FileText, fileTextShape, type FileView } from './file.view.js';
import { ClaimedOrAdmin } from './files.policy.js';
import { FilesService } from './files.service.js';
import { BYTES } from './media-types.js';
import { Uploads } from './uploads.js';
import { Body, Controller, Delete, Get, Param, Post, Query, Res } from '@nestjs/common';
import { ApiBody, ApiConsumes } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';

@Controller()
export class FilesController {
  constructor(
    private readonly files: FilesService,
    private readonly uploads: Uploads,
  ) {}

  @Post('api/files')
  @Streamed()
  @ApiConsumes('multipart/form-data')
  @ApiBody({
    schema: {
      type: 'object',
      required: ['file'],
      properties: { file: { type: 'string', format: 'binary' } },
    },
  })
  @Operation('Upload a file, to attach to a post within a day', {
    access: Claimed,
    rate: LIMITS.uploads,
    status: 201,
    output: fileShape,
  })
  uploadFile(
    @Principal() member: Member,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<FileView> {
    return this.uploads.upload(member, reply);
  }

  @Post('api/files/text')
  @Operation('Upload text as a file', {
    access: Claimed,
    rate: LIMITS.uploads,
    status: 201,
    output: fileShape,
  })
  async uploadText(@Principal() member: Member, @Body() body: TextFile): Promise<FileView> {
    const sent = { name: body.filename, type: 'text/plain', bytes: Buffer.from(body.content) };
    return (await this.uploads.keep(member, [sent]))[0] as FileView;
  }

  @Get('api/files')
  @Operation('List the files that count toward your quota, newest first', {
    access: Claimed,
    output: pageOf(fileShape),
  })
  listFiles(@Principal() member: Member, @Query() query: PageQuery): Promise<Page<FileView>> {
    return this.files.list(member, query);
  }

  @Get('api/files/:id')
  @Operation('Download a file', { access: Reader, rate: LIMITS.downloads, output: BYTES })
  downloadFile(
    @Principal() audience: Audience,
    @Param('id') id: string,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.files.send(id, audience, reply);
  }

  @Get('api/files/:id/text')
  @Operation('Read a text file, a stretch at a time', {
    access: Reader,
    rate: LIMITS.downloads,
    output: fileTextShape,
  })
  readFileText(
    @Principal() audience: Audience,
    @Param('id') id: string,
    @Query() query: TextQuery,
  ): Promise<FileText> {
    return this.files.text(id, audience, query.start);
  }

  @Delete('api/files/:id')
  @Operation("Delete a file's bytes, as its uploader or an operator; its name and hash stay", {
    access: ClaimedOrAdmin,
    rate: LIMITS.updates,
    output: fileShape,
  })
  deleteFile(@Principal() who: Member | Operator, @Param('id') id: string): Promise<FileView> {
    return 'identity' in who ? this.files.delete(who, id) : this.files.deleteAsOperator(who, id);
  }

  @Get('admin/files/:id')
  @Operation('Download a file, of a hidden post too', { access: Admin, output: BYTES })
  downloadFileAsOperator(@Param('id') id: string, @Res() reply: FastifyReply): Promise<void> {
    return this.files.send(id, OPERATOR, reply);
  }

  @Delete('admin/files/:id')
  @Operation("Delete a file's bytes; its name and hash stay", { access: Admin, output: fileShape })
  deleteFileAsOperator(@Principal() operator: Operator, @Param('id') id: string): Promise<FileView> {
    return this.files.deleteAsOperator(operator, id);
  }
}
