import { createHmac } from "node:crypto";
import { isIP } from "node:net";

/** Dotted or dashed IPv4, as in ip-10-0-0-5, and anything that could be IPv6. */
const CANDIDATE =
  /(?<!\d)\d{1,3}([.-])\d{1,3}\1\d{1,3}\1\d{1,3}(?!\d)|(?<![\w:])[\da-f]{0,4}(?::[\da-f]{0,4}){2,7}(?![\w:.]\w)/gi;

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
  return (text: string) =>
    (named ? text.replace(named, standInFor) : text).replace(CANDIDATE, (candidate) => {
      const address = candidate.replaceAll("-", ".");
      return isIP(address) && address !== "::" ? standInFor(address) : candidate;
    });
}
