import { Access, Returns } from '#http';
import { Admin } from '../admin/admin.policy.js';
import { Metrics } from './metrics.js';
import { Controller, Get, Header } from '@nestjs/common';
import { Registry } from 'prom-client';

@Controller()
@Access(Admin)
export class MetricsController {
  constructor(private readonly metrics: Metrics) {}

  @Get('metrics')
  @Header('content-type', Registry.PROMETHEUS_CONTENT_TYPE)
  @Returns(200, 'text/plain', "This instance's metrics, for Prometheus")
  read(): Promise<string> {
    return this.metrics.text();
  }
}
