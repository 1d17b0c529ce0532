import { unescape as percentDecode } from "node:querystring";
import { parseArgs } from "node:util";
import { parse as splitShellWords } from "shell-quote";
import { UserError } from "#lib/model/errors.ts";
import type { Target } from "#lib/model/server.ts";

const DEFAULT_PORT = 6379;
const MAX_LENGTH = 8192;
const EXAMPLES = "Use redis://host:6379, rediss://host:6380, host:port or a redis-cli command line.";

/** The input may hold a password anywhere, so no message quotes it. */
const invalid = (message: string) => new UserError("invalid_input", message);

function portOf(text: string | undefined): number {
  if (text === undefined) return DEFAULT_PORT;
  if (/^\d{1,5}$/.test(text) && Number(text) >= 1 && Number(text) <= 65_535) return Number(text);
  throw invalid("The port must be a whole number from 1 to 65535.");
}

function hostOf(text: string): string {
  const bare = text.replace(/^\[(.*)\]$/, "$1");
  if (!/^[\p{L}\p{N}_.:-]+$/u.test(bare) || !URL.canParse(`http://${bare.includes(":") ? `[${bare}]` : bare}`)) {
    throw invalid(`That is not a host name or address. ${EXAMPLES}`);
  }
  return bare.toLowerCase();
}

function credentials(username: string | undefined, password: string | undefined) {
  return { ...(username && username !== "default" && { username }), ...(password && { password }) };
}

/** Not `new URL`: people paste passwords with a raw `#`, `/` or `@`, which it would misread as part of the address. */
function fromUrl(text: string): Target {
  const [, scheme = "redis", rest = ""] = /^(?:([a-z][a-z+]*):\/\/)?(.*)$/is.exec(text) ?? [];
  if (!/^(redis|valkey)s?$/i.test(scheme))
    throw invalid(`Only redis:// and rediss:// URLs can be watched. ${EXAMPLES}`);

  const at = rest.lastIndexOf("@");
  const userInfo = rest.slice(0, Math.max(0, at));
  const colon = userInfo.indexOf(":");
  const [, address = "", query] = /^([^/?#]*)[^?]*(\?.*)?$/s.exec(rest.slice(at + 1)) ?? [];
  const [, host = address, port] = /^(\[.*\]|[^:]*):([^:]*)$/s.exec(address) ?? [];
  const options = new URLSearchParams(query);
  return {
    host: hostOf(host),
    port: portOf(port),
    tls: /^(redis|valkey)s$/i.test(scheme) || /^true$/i.test(options.get("ssl") ?? options.get("tls") ?? ""),
    ...credentials(
      percentDecode(userInfo.slice(0, Math.max(0, colon))) || (options.get("username") ?? ""),
      percentDecode(userInfo.slice(colon + 1)) || (options.get("password") ?? ""),
    ),
  };
}

const text = (short?: string) => ({ type: "string", ...(short && { short }) }) as const;
const CLI_OPTIONS = {
  host: text("h"),
  port: text("p"),
  pass: text("a"),
  uri: text("u"),
  db: text("n"),
  user: text(),
  tls: { type: "boolean" },
} as const;
const UNSUPPORTED_OPTIONS = ["s", "cacert", "cacertdir", "cert", "key", "insecure", "askpass"];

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
  if (unsupported)
    throw invalid(`Poolglass cannot use redis-cli's -${unsupported.length > 1 ? "-" : ""}${unsupported} option.`);
  function option(name: keyof typeof CLI_OPTIONS) {
    const value = values[name];
    if (typeof value === "boolean") throw invalid(`The ${name} option has no value.`);
    return value;
  }

  const base = fromUrl(option("uri") ?? "127.0.0.1");
  const fromEnvironment = words.find((word) => word.startsWith("REDISCLI_AUTH="))?.slice("REDISCLI_AUTH=".length);
  return {
    host: hostOf(option("host") ?? base.host),
    port: portOf(option("port") ?? String(base.port)),
    tls: base.tls || values.tls === true,
    ...credentials(option("user") ?? base.username, option("pass") ?? base.password ?? fromEnvironment),
  };
}

/** Reads a URL, `host:port` or a redis-cli line, as pasted from a terminal, a chat or an .env file. */
export function parseTarget(input: string): Target {
  if (input.length > MAX_LENGTH) throw invalid(`The address is over ${MAX_LENGTH} characters long.`);
  const pasted = input
    .replace(/\p{Cf}/gu, "")
    .trim()
    .replace(/^(`+)(.*?)\1$/s, "$2")
    .trim();
  if (pasted === "") throw invalid(`Give the server's address. ${EXAMPLES}`);
  const bare = pasted.replace(/^(export\s+)?[A-Z][A-Z0-9_]*=/, "").replace(/^["'<“‘](.*)["'>”’]$/s, "$1");
  const isUrl = /^[a-z]+:\/\//i.test(bare);
  if (isUrl || !CLI_NAME.test(pasted)) return fromUrl(bare);
  return fromCommandLine(pasted.replace(/^[^\s=]*[$#>%]\s+/, ""));
}
