/**
 * Spells libpq's TLS parameters so that the driver takes them. It checks the certificate in every mode but
 * `disable` and `no-verify`, with a long warning unless the URL says so, and would read `system` as a file's name.
 */
export function driverUrl(url: string): string {
  const [, base, query] = /^([^?]*)\?(.*)$/s.exec(url) ?? [];
  if (!query) return url;
  const parameters = new URLSearchParams(query);
  const mode = parameters.get('sslmode') ?? '';
  const system = parameters.get('sslrootcert') === 'system';
  const implied = ['prefer', 'require', 'verify-ca'].includes(mode) && !parameters.has('uselibpqcompat');
  if (!system && !implied) return url;
  if (system) parameters.delete('sslrootcert');
  parameters.set('sslmode', 'verify-full');
  return `${base}?${parameters}`;
}
