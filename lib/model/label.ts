import ipaddr from "ipaddr.js";
import * as z from "zod";

export const MAX_LABELS = 10_000;

/** The one spelling of an address or CIDR range, or null for anything else. */
export function canonicalRange(text: string): string | null {
  const [address = "", bits, ...more] = text.trim().split("/");
  // Short and octal forms such as 10.1 are typing mistakes here.
  if (more.length > 0 || !(ipaddr.IPv4.isValidFourPartDecimal(address) || ipaddr.IPv6.isValid(address))) return null;
  if (bits === undefined) return ipaddr.process(address).toString();
  if (!ipaddr.isValidCIDR(`${address}/${bits}`)) return null;
  const family = address.includes(":") ? ipaddr.IPv6 : ipaddr.IPv4;
  const network = family.networkAddressFromCIDR(`${address}/${bits}`);
  return Number(bits) === network.toByteArray().length * 8 ? String(network) : `${network}/${Number(bits)}`;
}

export const rangeSchema = z
  .string()
  .max(100)
  .transform(canonicalRange)
  .pipe(z.string("must be an address or a range such as 10.4.0.0/16"));

export const labelSchema = z.object({
  range: rangeSchema,
  service: z.string().trim().min(1, "must not be empty").max(100),
  /** A sidecar, NAT or proxy, with any number of applications behind it. */
  shared: z.boolean().default(false),
});

export type Label = z.infer<typeof labelSchema>;
