import { ACCESS_MODES } from '#config';
import { Operation, shape } from '#http';
import { House } from '../access/house.js';
import { Reader } from '../identities/policies.js';
import { Controller, Get } from '@nestjs/common';
import { z } from 'zod';

const serverShape = shape('Server', {
  access: z.enum(ACCESS_MODES).describe('On an open server, anyone may have written a task.'),
  files: z.boolean().describe('Whether it takes uploads.'),
});

@Controller('api/server')
export class ServerController {
  constructor(private readonly house: House) {}

  @Get()
  @Operation('See how this server is run', { access: Reader, output: serverShape })
  getServer(): z.infer<typeof serverShape> {
    const { mode, files } = this.house.rules;
    return { access: mode, files };
  }
}
