export const ACL_VERSIONS = { "6.2": "Redis 6.2", "7.0": "Redis 7.0", "7.2": "Redis 7.2 or later, or Valkey" };
export type AclVersion = keyof typeof ACL_VERSIONS;

const SAMPLING = "ping info client|list client|id client|setname slowlog|get cluster|nodes";
const KEY_SIZES =
  "readonly select dbsize scan type pttl strlen hlen llen scard zcard xlen memory|usage object|encoding";

/** From 7.0 a subcommand that the server does not know fails the whole line. */
const BY_VERSION: Record<AclVersion, { keys: string; commands: string }> = {
  "6.2": { keys: "~*", commands: "" },
  "7.0": { keys: "%R~*", commands: "client|no-evict" },
  "7.2": { keys: "%R~*", commands: "client|no-evict client|no-touch" },
};

/** A user that can read no value and change nothing. It lacks CONFIG GET, which would reveal `requirepass`. */
export function aclLine(version: AclVersion): string {
  const { keys, commands } = BY_VERSION[version];
  const grants = `${SAMPLING} ${KEY_SIZES} ${commands}`.trim().replace(/\S+/g, "+$&");
  return `ACL SETUSER poolglass on '>CHOOSE_A_PASSWORD' ${keys} -@all ${grants}`;
}

/** One thing that Poolglass can do, and whether this server lets it. `why` is set where it does not. */
export type Ability = { feature: string; command: string; why: string | null };
