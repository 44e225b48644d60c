import type { Progress } from '#backup';

const REPORT_EVERY_MS = 2000;

/** Counts rows, and says on standard error how far a long backup or restore has come. */
export class RowCount {
  private rows = 0;
  private reportedAt = -Infinity;

  readonly add: Progress = (table, rows) => {
    this.rows += rows;
    if (performance.now() - this.reportedAt < REPORT_EVERY_MS) return;
    this.reportedAt = performance.now();
    console.error(`  ${this.total}, now in ${table}`);
  };

  get total(): string {
    return `${this.rows.toLocaleString('en')} ${this.rows === 1 ? 'row' : 'rows'}`;
  }
}
