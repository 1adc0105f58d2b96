import { BlockList, isIPv6 } from "node:net";
import { networkInterfaces } from "node:os";

/**
 * Whether a client may use a wall that listens on 0.0.0.0. A home router hides its IPv4 addresses from the internet,
 * but may not hide its IPv6 ones, so an IPv6 client must have a private address or be on one of the wall's networks.
 */
export function isNearby(address: string, interfaces = networkInterfaces): boolean {
  if (!isIPv6(address) || address.startsWith("::ffff:")) return true;
  const nearby = new BlockList();
  nearby.addSubnet("fc00::", 7, "ipv6");
  for (const own of Object.values(interfaces()).flat()) {
    if (own?.family === "IPv6") nearby.addSubnet(own.address, 64, "ipv6");
  }
  return nearby.check(address.split("%")[0], "ipv6");
}
