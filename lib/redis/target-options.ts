import { UserError } from "#lib/model/errors.ts";
import type { Endpoint, Target } from "#lib/model/server.ts";

export const DEFAULT_PORT = 6379;
export const EXAMPLES = "Use redis://host:6379, rediss://host:6380, host:port or a redis-cli command line.";

/** The input may hold a password anywhere, so no message quotes it. */
export const invalid = (message: string) => new UserError("invalid_input", message);

export function portOf(text: string | undefined, otherwise = DEFAULT_PORT): number {
  if (text === undefined) return otherwise;
  if (/^\d{1,5}$/.test(text) && Number(text) >= 1 && Number(text) <= 65_535) return Number(text);
  throw invalid("The port must be a whole number from 1 to 65535.");
}

export function hostOf(text: string): string {
  const bare = text.replace(/^\[(.*)\]$/, "$1");
  if (!/^[\p{L}\p{N}_.:-]+$/u.test(bare) || !URL.canParse(`http://${bare.includes(":") ? `[${bare}]` : bare}`)) {
    throw invalid(`That is not a host name or address. ${EXAMPLES}`);
  }
  return bare.toLowerCase();
}

/** `host`, `host:port` or `[host]:port`. */
export function endpointOf(address: string, defaultPort: number | null): Endpoint {
  const [, host = address, port] = /^(\[.*\]|[^:]*):([^:]*)$/s.exec(address) ?? [];
  return { host: hostOf(host), port: port === undefined ? defaultPort : portOf(port) };
}

export function socketAt(path: string): Endpoint {
  if (!/^\/\P{Cc}+$/u.test(path)) throw invalid("A Unix socket needs its whole path, as in unix:///run/redis.sock.");
  return { host: path, port: null };
}

function addressMapOf(text: string): NonNullable<Target["addressMap"]> {
  return text
    .split(/[\s,]+/)
    .filter(Boolean)
    .map((pair) => {
      const [from, to, ...more] = pair.split("=");
      if (!from || !to || more.length > 0)
        throw invalid("Write each mapped address as announced=reachable, as in 10.0.0.5:6379=127.0.0.1:7001.");
      return { from: endpointOf(from, null), to: endpointOf(to, null) };
    });
}

type Given<T> = { [Name in keyof T]?: Exclude<T[Name], "" | false | undefined> };

/** Without the entries that say nothing. */
const given = <T extends object>(values: T) =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value)) as Given<T>;

/** Named as in a URL's query. A redis-cli line, the command line's flags and the form all come down to these. */
export type TargetOptions = Record<string, string | undefined>;

const isOn = (text = "") => /^true$/i.test(text);

export function withOptions(base: Target, options: TargetOptions): Target {
  const files = given({
    password: options.passwordFile,
    sentinelPassword: options.sentinelPasswordFile,
    ca: options.cacert,
    cert: options.cert,
    key: options.key,
  });
  const tlsOptions = given({ servername: options.sni && hostOf(options.sni), insecure: isOn(options.insecure) });
  // Whoever gives a certificate expects the password not to travel in the clear.
  const impliesTls = Object.keys(tlsOptions).length > 0 || Boolean(files.ca ?? files.cert ?? files.key);
  return {
    ...base,
    tls: base.tls || isOn(options.ssl ?? options.tls) || impliesTls,
    ...tlsOptions,
    ...given({
      username: options.username !== "default" && options.username,
      password: options.password,
      sentinelUsername: options.sentinelUsername,
      sentinelPassword: options.sentinelPassword,
      addressMap: options.map ? addressMapOf(options.map) : undefined,
      isAlone: options.cluster === "false",
      files: Object.keys(files).length > 0 && { ...base.files, ...files },
    }),
  };
}
