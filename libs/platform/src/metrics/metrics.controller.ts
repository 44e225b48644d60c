import { Operation } from '#http';
import { Admin } from '../admin/admin.policy.js';
import { Metrics } from './metrics.js';
import { Controller, Get, Header } from '@nestjs/common';
import { Registry } from 'prom-client';

@Controller()
export class MetricsController {
  constructor(private readonly metrics: Metrics) {}

  @Get('metrics')
  @Header('content-type', Registry.PROMETHEUS_CONTENT_TYPE)
  @Operation("This instance's metrics, for Prometheus", { access: Admin, output: 'text/plain' })
  getMetrics(): Promise<string> {
    return this.metrics.text();
  }
}
