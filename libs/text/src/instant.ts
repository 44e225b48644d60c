import { z } from 'zod';

const zonedTime = z.union([
  z.iso.datetime({ offset: true }),
  z.iso.datetime({ offset: true, precision: z.TimePrecision.Minute }),
]);
const date = z.iso.date();

// Outside these years `toISOString` writes a form that PostgreSQL refuses.
const EARLIEST = Date.parse('0001-01-01T00:00:00Z');
const LATEST = Date.parse('9999-12-31T23:59:59.999Z');

/**
 * Epoch milliseconds of an ISO 8601 time with a zone, or null. `Date.parse` alone would roll 30 February over
 * and read a missing zone as the server's. With `bareDate`, a date alone means midnight UTC.
 */
export function parseInstant(sent: string, { bareDate = false }: { bareDate?: boolean } = {}): number | null {
  // Python's `str(datetime)` puts a space before the time, and `%z` no colon in the offset.
  const text = sent.replace(' ', 'T').replace(/([+-]\d\d)(\d\d)$/, '$1:$2');
  if (!zonedTime.safeParse(text).success && !(bareDate && date.safeParse(text).success)) return null;
  const instant = Date.parse(text);
  return instant >= EARLIEST && instant <= LATEST ? instant : null;
}
