import { addressOf } from "#lib/model/client.ts";
import { isUserError } from "#lib/model/errors.ts";
import { escapeControls } from "#lib/model/printable.ts";
import type { Target } from "#lib/model/server.ts";
import { isRefusal } from "./connection.ts";

export type Cause = keyof typeof SENTENCES;

/** Each names the cause, then the next step. */
const SENTENCES = {
  refused: (at: string) =>
    `${at} refused the connection: check that Redis is running and listens on that address and port.`,
  unknownHost: (at: string) => `The host name of ${at} does not resolve: check its spelling and this machine's DNS.`,
  unreachable: (at: string) =>
    `${at} did not accept a connection in time: check the address, and any firewall or security group on the way.`,
  full: (at: string) =>
    `${at} is full: it has reached maxclients and refuses new connections, so close some or raise the limit.`,
  protectedMode: (at: string) =>
    `${at} is in protected mode and takes only local connections: give it a password, or run Poolglass beside it.`,
  needsPassword: (at: string) => `${at} requires a password: add it, as in redis://:password@host:port.`,
  wrongPassword: (at: string) => `${at} rejected the password: check it, and the user name if the server uses ACLs.`,
  infoDenied: (at: string) => `${at} does not allow INFO, which Poolglass needs: grant this user +info.`,
  busy: (at: string) => `${at} is busy running a script: wait for it to end, or stop it with SCRIPT KILL.`,
  certificate: (at: string) =>
    `The TLS certificate of ${at} could not be verified: use the host name that it was issued for or set the SNI name, check that it has not expired, and give the CA certificate if its CA is private.`,
  needsClientCertificate: (at: string) => `${at} requires a TLS client certificate: give one, with its key.`,
  clientCertificate: (at: string) =>
    `${at} rejected the TLS client certificate: check that it has not expired, and that the server trusts its CA.`,
  noSocket: (at: string) => `There is no socket at ${at}: check the unixsocket setting, and that Redis is running.`,
  socketDenied: (at: string) =>
    `This user may not connect to ${at}: check unixsocketperm, and the groups that Poolglass runs in.`,
  needsTls: (at: string) => `${at} expects TLS, not plain text: use rediss:// (two s) or add --tls.`,
  noTls: (at: string) => `${at} speaks plain text, not TLS: use redis:// (one s) or drop --tls.`,
  notRedis: (at: string) => `${at} is not Redis, as something else answered there: check the port number.`,
  silent: (at: string) =>
    `${at} holds the connection open but does not answer: it is stalled, or it is not Redis, so check the server and the port number.`,
  closed: (at: string) =>
    `${at} closed the connection: Redis stopped, a proxy or CLIENT KILL cut it, or the port is not Redis, so check the server and the port number.`,
};

const PATTERNS: [RegExp, Cause][] = [
  [/max number of clients/, "full"],
  [/DENIED/, "protectedMode"],
  [/NOAUTH/, "needsPassword"],
  [/WRONGPASS|invalid password|wrong number of arguments for 'auth'|unknown command .auth/i, "wrongPassword"],
  [/NOPERM|unknown command .info/i, "infoDenied"],
  [/BUSY /, "busy"],
  [/ECONNREFUSED/, "refused"],
  [/ENOTFOUND|EAI_/, "unknownHost"],
  [/ETIMEDOUT|EHOSTUNREACH|ENETUNREACH|EADDRNOTAVAIL/, "unreachable"],
  [/CERTIFICATE_REQUIRED/, "needsClientCertificate"],
  [/ALERT_(UNKNOWN_CA|\w*CERTIFICATE|DECRYPT_ERROR)/, "clientCertificate"],
  [/ENOENT|ENOTSOCK|ENOTDIR/, "noSocket"],
  [/EACCES \//, "socketDenied"],
  [/CERT|UNABLE_TO_VERIFY/, "certificate"],
  [/ParserError|Protocol error|Unknown RESP type|ERR_SSL_/, "notRedis"],
  [/NO_ANSWER|Socket timeout/, "silent"],
];

export function causeOf(error: unknown): Cause | null {
  if (isUserError(error)) return null;
  const { code, name, message } = error as NodeJS.ErrnoException;
  const known = PATTERNS.find(([pattern]) => pattern.test(`${code} ${name} ${message}`));
  return known?.[1] ?? (isRefusal(error) ? null : "closed");
}

export const sentenceFor = (cause: Cause, target: Target) => SENTENCES[cause](addressOf(target));

/** A sentence that is safe to show and to store. */
export function explainFailure(error: unknown, target: Target): string {
  if (isUserError(error)) return error.message;
  const cause = causeOf(error);
  if (cause) return sentenceFor(cause, target);
  // An error reply can echo the command's arguments.
  const reply = (error as Error).message.replaceAll(target.password ?? /$^/g, "…");
  return `${addressOf(target)} answered with an error: ${escapeControls(reply.slice(0, 200))}`;
}
