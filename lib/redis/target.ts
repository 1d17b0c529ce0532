import { unescape as percentDecode } from "node:querystring";
import { parseArgs } from "node:util";
import { parse as splitShellWords } from "shell-quote";
import type { Target } from "#lib/model/server.ts";
import {
  DEFAULT_PORT,
  EXAMPLES,
  endpointOf,
  hostOf,
  invalid,
  portOf,
  socketAt,
  type TargetOptions,
  withOptions,
} from "./target-options.ts";

const SENTINEL_PORT = 26_379;
const MAX_LENGTH = 8192;
const SCHEME = /^(?:([a-z][a-z+-]*):\/\/)?(.*)$/is;

function sentinelsAt(addresses: string, name: string | undefined) {
  if (!name) throw invalid("Name the primary, as in redis+sentinel://host:26379,other:26379/mymaster.");
  const [first = "", ...others] = addresses.split(",");
  const sentinelAt = (address: string) => endpointOf(address, SENTINEL_PORT);
  return { ...sentinelAt(first), sentinel: { name: percentDecode(name), others: others.map(sentinelAt) } };
}

/** Not `new URL`: people paste passwords with a raw `#`, `/` or `@`, which it would misread as part of the address. */
function fromUrl(text: string): Target {
  const [, scheme = text.startsWith("/") ? "unix" : "redis", rest = ""] = SCHEME.exec(text) ?? [];
  const [known, secure, kind = scheme] =
    /^(?:unix|(?:redis|valkey)(s)?(?:[+-](sentinel|unix|socket))?)$/i.exec(scheme) ?? [];
  if (!known) throw invalid(`Only redis://, rediss://, redis+sentinel:// and unix:// URLs can be watched. ${EXAMPLES}`);

  const at = rest.startsWith("/") ? -1 : rest.lastIndexOf("@");
  const userInfo = rest.slice(0, Math.max(0, at));
  const colon = userInfo.indexOf(":");
  const [, address = "", path = "", query] = /^([^/?#]*)([^?]*)(\?.*)?$/s.exec(rest.slice(at + 1)) ?? [];
  const options = Object.fromEntries(new URLSearchParams(query));
  function place() {
    if (/unix|socket/i.test(kind)) return socketAt(address + percentDecode(path));
    // Lettuce puts the name after a #, and others after the first slash.
    if (/sentinel/i.test(kind)) return sentinelsAt(address, path.split("#")[1] ?? path.split("/")[1]);
    return endpointOf(address, DEFAULT_PORT);
  }
  return withOptions(
    { ...place(), tls: Boolean(secure) },
    {
      ...options,
      username: percentDecode(userInfo.slice(0, Math.max(0, colon))) || options.username,
      password: percentDecode(userInfo.slice(colon + 1)) || options.password,
    },
  );
}

const text = (short?: string) => ({ type: "string", ...(short && { short }) }) as const;
const CLI_OPTIONS = {
  host: text("h"),
  port: text("p"),
  pass: text("a"),
  uri: text("u"),
  db: text("n"),
  user: text(),
  socket: text("s"),
  cacert: text(),
  cert: text(),
  key: text(),
  sni: text(),
  tls: { type: "boolean" },
  insecure: { type: "boolean" },
} as const;
const UNSUPPORTED_OPTIONS = ["cacertdir", "askpass"];

function shellWords(line: string): string[] {
  const refuseVariable = () => {
    throw invalid("The line uses a shell variable. Put its value there, in single quotes if it holds a $.");
  };
  const parts = splitShellWords(line.replace(/\\\r?\n/g, " "), refuseVariable);
  const words = parts.map((part) => (typeof part !== "string" && "pattern" in part ? part.pattern : part));
  if (words.some((word) => typeof word !== "string" && "comment" in word) && /\S#/.test(line)) {
    throw invalid("Put the password in single quotes, since it holds a #.");
  }
  const end = words.findIndex((word) => typeof word !== "string");
  return words.slice(0, end < 0 ? undefined : end) as string[];
}

const CLI_NAME = /(?:^|[\s/])(?:redis|valkey)6?-cli(?:\.exe)?(?=\s|$)/;

function fromCommandLine(line: string): Target {
  const words = shellWords(line);
  const start = words.findIndex((word) => CLI_NAME.test(word));
  if (start < 0) throw invalid(`That command line could not be read. ${EXAMPLES}`);
  const { values } = parseArgs({ args: words.slice(start + 1), options: CLI_OPTIONS, strict: false });

  const unsupported = UNSUPPORTED_OPTIONS.find((name) => name in values);
  if (unsupported) throw invalid(`Poolglass cannot use redis-cli's --${unsupported} option.`);
  function option(name: keyof typeof CLI_OPTIONS) {
    const value = values[name];
    if (typeof value === "boolean") throw invalid(`The ${name} option has no value.`);
    return value;
  }

  const base = fromUrl(option("uri") ?? "127.0.0.1");
  const fromEnvironment = words.find((word) => word.startsWith("REDISCLI_AUTH="))?.slice("REDISCLI_AUTH=".length);
  const socket = option("socket");
  const endpoint = socket
    ? socketAt(socket)
    : { host: hostOf(option("host") ?? base.host), port: portOf(option("port"), base.port ?? DEFAULT_PORT) };
  return withOptions(
    { ...base, ...endpoint },
    {
      username: option("user"),
      password: option("pass") ?? base.password ?? fromEnvironment,
      tls: String(values.tls),
      insecure: String(values.insecure),
      ...Object.fromEntries((["cacert", "cert", "key", "sni"] as const).map((name) => [name, option(name)])),
    },
  );
}

function fromText(input: string): Target {
  if (input.length > MAX_LENGTH) throw invalid(`The address is over ${MAX_LENGTH} characters long.`);
  const pasted = input
    .replace(/\p{Cf}/gu, "")
    .trim()
    .replace(/^(`+)(.*?)\1$/s, "$2")
    .trim();
  if (pasted === "") throw invalid(`Give the server's address. ${EXAMPLES}`);
  const bare = pasted.replace(/^(export\s+)?[A-Z][A-Z0-9_]*=/, "").replace(/^["'<“‘](.*)["'>”’]$/s, "$1");
  const isUrl = /^[a-z+-]+:\/\//i.test(bare);
  if (isUrl || !CLI_NAME.test(pasted)) return fromUrl(bare);
  return fromCommandLine(pasted.replace(/^[^\s=]*[$#>%]\s+/, ""));
}

/** What a request may give beside the address. `ca`, `cert` and `key` are PEM text. */
export type RequestOptions = Partial<
  Record<
    "username" | "password" | "sentinelUsername" | "sentinelPassword" | "sni" | "map" | "ca" | "cert" | "key",
    string | undefined
  >
>;

/** Reads a URL, `host:port` or a redis-cli line, as pasted from a terminal, a chat or an .env file. It may name no file. */
export function parseTarget(input: string, { ca, cert, key, ...options }: RequestOptions = {}): Target {
  const target = withOptions(fromText(input), options);
  if (target.files) {
    throw invalid(
      "A file can be named only on Poolglass's command line or in its configuration. Paste its contents here instead.",
    );
  }
  return {
    ...target,
    tls: target.tls || Boolean(ca || cert || key),
    ...(ca && { ca }),
    ...(cert && { cert }),
    ...(key && { key }),
  };
}

/** For the command line, the environment and configuration, which may name files. Never for a request. */
export const parseLocalTarget = (input: string, options: TargetOptions = {}): Target =>
  withOptions(fromText(input), options);
