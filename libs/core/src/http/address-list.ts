import ipaddr from 'ipaddr.js';
import { z } from 'zod';

type Range = [ipaddr.IPv4 | ipaddr.IPv6, number];

/** IP addresses and CIDR ranges. An IPv4 entry also covers the address as a dual-stack socket reports it. */
export class AddressList {
  static readonly loopback = new AddressList(['127.0.0.0/8', '::1']);
  private readonly ranges: Range[];

  constructor(entries: readonly string[]) {
    this.ranges = entries.map(rangeOf);
  }

  get isEmpty(): boolean {
    return this.ranges.length === 0;
  }

  has(text: string | undefined): boolean {
    if (this.isEmpty || text === undefined || !ipaddr.isValid(text)) return false;
    const address = ipaddr.process(text);
    return this.ranges.some(([start, bits]) => start.kind() === address.kind() && address.match(start, bits));
  }
}

function rangeOf(entry: string): Range {
  if (entry.includes('/')) return ipaddr.parseCIDR(entry);
  const address = ipaddr.process(entry);
  return [address, address.kind() === 'ipv4' ? 32 : 128];
}

/** For a module's options: checks a list of addresses and ranges, and gives it as an `AddressList`. */
export const addressListOption = z
  .array(z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()], 'must be an IP address or a CIDR range'))
  .transform((entries) => new AddressList(entries));
