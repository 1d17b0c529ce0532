import { randomBytes } from "node:crypto";
import type { Target } from "#lib/model/server.ts";
import { Connection, isRefusal, refusal } from "./connection.ts";
import { withFilesRead } from "./credentials.ts";
import { causeOf } from "./explain.ts";

const HANDSHAKE_TIMEOUT_MS = 5000;

/** A connection that is signed in, and knows how to find itself in a client list. */
export type Session = { connection: Connection; name: string; clientId: number | null };

/** Any connection of any Poolglass. */
export const isOwnName = (name: string | null) => name?.length === 16 && /^poolglass-[0-9a-f]{6}$/.test(name);

const NEEDS_NO_PASSWORD = /no password is set|without any password configured/i;

/** Any Redis answers PING, if only to refuse it. Until something has, the password is not sent. */
export async function greet(connection: Connection): Promise<void> {
  await connection.open();
  await connection.call("PING").catch((error) => {
    if (!isRefusal(error) || /^(ERR max number of clients|DENIED)/.test(error.message)) throw error;
  });
}

async function signIn(connection: Connection, { username, password }: Target): Promise<void> {
  if (!username && !password) return;
  await connection.call("AUTH", ...(username ? [username] : []), password ?? "").catch((error) => {
    if (NEEDS_NO_PASSWORD.test(error.message)) return;
    // A reply can echo the arguments, and only here is a password from a file known.
    throw password && isRefusal(error) && causeOf(error) === null
      ? refusal(error.message.replaceAll(password, "…"))
      : error;
  });
}

/** Runs `steps`, and closes the connection if they fail or the peer stays silent. */
export async function withinHandshakeTime<T>(connection: Connection, steps: () => Promise<T>): Promise<T> {
  const silent = Object.assign(new Error("No answer"), { code: "NO_ANSWER" });
  const timer = setTimeout(() => connection.close(silent), HANDSHAKE_TIMEOUT_MS);
  try {
    return await steps();
  } catch (error) {
    connection.close();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

export async function openSignedIn(given: Target): Promise<Connection> {
  const target = await withFilesRead(given);
  const connection = new Connection(target);
  await withinHandshakeTime(connection, () => greet(connection).then(() => signIn(connection, target)));
  return connection;
}

export async function introduce(connection: Connection): Promise<Session> {
  const name = `poolglass-${randomBytes(3).toString("hex")}`;
  await connection.attempt("CLIENT", "SETNAME", name);
  // Otherwise a tight maxmemory-clients would disconnect us for asking for the client list.
  await connection.attempt("CLIENT", "NO-EVICT", "ON");
  return { connection, name, clientId: await connection.attempt<number>("CLIENT", "ID") };
}

export async function openSession(target: Target): Promise<Session> {
  const connection = await openSignedIn(target);
  return withinHandshakeTime(connection, () => introduce(connection));
}
