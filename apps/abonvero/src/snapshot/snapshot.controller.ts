import { Operation, Public } from '#http';
import { type Snapshot, SnapshotService, snapshotShape } from './snapshot.service.js';
import { Controller, Get } from '@nestjs/common';

@Controller('v1/snapshot')
export class SnapshotController {
  constructor(private readonly snapshots: SnapshotService) {}

  @Get()
  @Operation('The server time, counts, newest items, limits and community rules', {
    access: Public,
    output: snapshotShape,
  })
  getSnapshot(): Promise<Snapshot> {
    return this.snapshots.take();
  }
}
