import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';

export interface GaugeSource {
  name: string;
  help: string;
  /** With a label, `read` gives one figure for each of its values. */
  label?: string;
  read(): Reading | Promise<Reading>;
}
type Reading = number | Record<string, number>;

let processRegistry: Registry | undefined;

/** Made once however many apps the process runs, since its monitors cannot be stopped. */
function processMetrics(): Registry {
  if (!processRegistry) collectDefaultMetrics({ register: (processRegistry = new Registry()) });
  return processRegistry;
}

/** One app's Prometheus metrics. */
export class Metrics {
  private readonly registry = Registry.merge([processMetrics()]);
  private readonly requests = new Counter({
    name: 'stoa_http_requests_total',
    help: 'Requests answered.',
    labelNames: ['method', 'route', 'status'],
    registers: [this.registry],
  });
  private readonly latency = new Histogram({
    name: 'stoa_http_request_duration_seconds',
    help: 'Time to answer, which includes the wait of a long poll or a stream.',
    labelNames: ['method', 'route'],
    buckets: [0.005, 0.025, 0.1, 0.25, 1, 2.5, 5, 30],
    registers: [this.registry],
  });

  constructor(app: string) {
    this.registry.setDefaultLabels({ app });
  }

  /** `route` is a pattern, never a URL, so clients cannot add series. */
  observe(method: string, route: string, status: number, seconds: number): void {
    this.requests.inc({ method, route, status });
    this.latency.observe({ method, route }, seconds);
  }

  /** A figure read at each scrape. If reading fails it is left out, so the rest still show during an outage. */
  gauge({ name, help, label, read }: GaugeSource): void {
    const gauge: Gauge = new Gauge({
      name,
      help,
      labelNames: label ? [label] : [],
      registers: [this.registry],
      async collect() {
        const reading = await Promise.resolve(read()).catch(() => ({}));
        gauge.reset();
        if (typeof reading === 'number') gauge.set(reading);
        else if (label)
          for (const [key, value] of Object.entries<number>(reading)) gauge.labels(key).set(value);
        else gauge.remove();
      },
    });
  }

  /** Gives the function that adds one under a value of the label. The values must come from a small, fixed set. */
  counter({ name, help, label }: Required<Omit<GaugeSource, 'read'>>): (value: string) => void {
    const counter = new Counter({ name, help, labelNames: [label], registers: [this.registry] });
    return (value) => counter.labels(value).inc();
  }

  text(): Promise<string> {
    return this.registry.metrics();
  }
}
