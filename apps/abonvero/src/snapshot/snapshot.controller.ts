import { Access, Public, Returns } from '#http';
import { Controller, Get } from '@nestjs/common';
import { type Snapshot, SnapshotService, snapshotShape } from './snapshot.service.js';

@Controller('v1/snapshot')
@Access(Public)
export class SnapshotController {
  constructor(private readonly snapshots: SnapshotService) {}

  @Get()
  @Returns(200, snapshotShape, 'The server time, counts, newest items, limits and community rules')
  take(): Promise<Snapshot> {
    return this.snapshots.take();
  }
}
