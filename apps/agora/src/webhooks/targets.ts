import ipaddr from 'ipaddr.js';
import { isIP } from 'node:net';

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

function within(address: ipaddr.IPv4 | ipaddr.IPv6, network: string): boolean {
  const [base, bits] = network.includes('/') ? ipaddr.parseCIDR(network) : [ipaddr.parse(network)];
  return base.kind() === address.kind() && address.match(base, bits ?? base.toByteArray().length * 8);
}

/** Whether a webhook may connect to an IP address: a public one over HTTPS, or one that the operator has listed. */
export function mayReach(ip: string, protocol: string, allowed: readonly string[]): boolean {
  if (!ipaddr.isValid(ip)) return false;
  // This reads an IPv4 address inside an IPv6 one as the IPv4 address that it reaches.
  const address = ipaddr.process(ip);
  if (allowed.some((network) => within(address, network))) return true;
  const routed = address.kind() === 'ipv4' || address.match(GLOBAL_IPV6);
  return protocol === 'https:' && routed && address.range() === 'unicast';
}

/** The IP address that a URL gives in place of a name. `URL` has by then undone octal, hex and short forms. */
export function literalIn({ hostname }: URL): string | undefined {
  const bare = hostname.replace(/^\[|\]$/g, '');
  return isIP(bare) ? bare : undefined;
}

/** What can be told from a URL alone. It ends the sentence "url ...". */
export function targetProblem(text: string, allowed: readonly string[]): string | null {
  const url = URL.canParse(text) ? new URL(text) : null;
  if (!url || !['https:', 'http:'].includes(url.protocol))
    return 'must be a whole URL that begins with https://';
  if (url.username || url.password) return 'must not hold a user or password; check the signature instead';
  const literal = literalIn(url);
  const known = literal ? [literal] : /(^|\.)localhost\.?$/.test(url.hostname) ? ['127.0.0.1', '::1'] : null;
  const possible =
    known?.some((ip) => mayReach(ip, url.protocol, allowed)) ??
    (url.protocol === 'https:' || allowed.length > 0);
  return possible
    ? null
    : 'must be a public HTTPS address, or in a network that the operator lists in AGORA_WEBHOOK_ALLOW';
}
