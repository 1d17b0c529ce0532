import { createHmac } from "node:crypto";
import { isIP } from "node:net";

/** A run of what IPv6 is written with, without a sentence's colon or full stop at its ends. */
const MAYBE_IPV6 = /(?<!\w)(?:[\da-f]{1,4}:|::)[\da-f:.]{0,44}(?:[\da-f]|(?<=[\da-f]:):)(?!\w)/gi;

/** Also as host names hold it: ip-10-0-0-5, or worker_2_10_0_0_5, where any four of the numbers may be the address. */
const IPV4 = /(?<!\d)\d{1,3}([._-])\d{1,3}(?:\1\d{1,3}){2,8}(?!\d)/g;

/**
 * Gives each address a stand-in such as host-3fa9c2, the same wherever it stands. `key` is secret, since there are
 * few enough addresses to try them all. `names` are host names and socket paths, which no pattern can find.
 */
export function addressMasker(key: string, names: string[]) {
  const standInFor = (address: string) => `host-${createHmac("sha256", key).update(address).digest("hex").slice(0, 6)}`;
  const known = [...new Set(names)]
    .filter((name) => name.length > 2 && !isIP(name))
    .sort((a, b) => b.length - a.length);
  const named = known.length > 0 && new RegExp(`(?<![\\w.-])(?:${known.map(RegExp.escape).join("|")})(?![\\w-])`, "gi");
  return (text: string) => {
    // First, since a name such as "cafe" may be one of its groups, and the rest would then be no address.
    const rest = text.replace(MAYBE_IPV6, (run) => (isIP(run) ? standInFor(run) : run));
    return (named ? rest.replace(named, standInFor) : rest).replace(IPV4, (address) =>
      standInFor(address.replace(/[_-]/g, ".")),
    );
  };
}
