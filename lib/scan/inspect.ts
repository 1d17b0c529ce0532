import { addressOf } from "#lib/model/client.ts";
import { found, UserError } from "#lib/model/errors.ts";
import type { Info } from "#lib/model/info.ts";
import { type ExactSize, type Key, type KeyRef, UNKNOWN_TYPE } from "#lib/model/keys.ts";
import { printableKey } from "#lib/model/printable.ts";
import type { Target } from "#lib/model/server.ts";
import { reachable, targetAt } from "#lib/redis/announced.ts";
import { isRefusal } from "#lib/redis/connection.ts";
import { explainFailure } from "#lib/redis/explain.ts";
import { openSession } from "#lib/redis/session.ts";
import { KeyReader, nameOf } from "./key-reader.ts";
import { replicasOf } from "./node-facts.ts";

/** In bounded time, whatever the key's size. Null if there is no such key. */
export async function inspectKey(reader: KeyReader, ref: KeyRef): Promise<Key | null> {
  const { db } = ref;
  const name = nameOf(ref);
  const size = found(await reader.size(ref, null, false), "database, or the server does not allow SELECT");
  if (size.length === 0 && size.type === null) return null;
  if (size.type === null && size.bytes === null)
    throw new UserError("forbidden", "The server does not let this user read that key.");
  const ask = <T>(...command: string[]) => reader.inDatabase(db, (attempt) => attempt<T>(...command, name));
  const left = (await ask<number>("PTTL")) ?? -1;
  return {
    db,
    key: printableKey(name),
    keyBase64: name.toString("base64"),
    type: size.type ?? UNKNOWN_TYPE,
    encoding: (await ask<Buffer>("OBJECT", "ENCODING"))?.toString() ?? null,
    length: size.length,
    bytes: (await reader.carefulBytes(ref)) ?? 0,
    expiresAtMs: left < 0 ? null : Date.now() + left,
  };
}

const DEBUG_IS_OFF =
  "DEBUG is disabled on this server, so the serialized length is unknown. From Redis 7 it needs enable-debug-command and a restart.";

/** Each of the two commands walks the whole value, and blocks the server meanwhile. */
async function measureWhole(reader: KeyReader, ref: KeyRef, address: string): Promise<ExactSize> {
  const name = nameOf(ref);
  const size = await reader.inDatabase(ref.db, async (attempt) => {
    if (String(await attempt("TYPE", name)) === "none") return null;
    const startedAt = performance.now();
    const bytes = await attempt<number>("MEMORY", "USAGE", name, "SAMPLES", 0);
    const debug = await reader.connection
      .call("DEBUG", "OBJECT", name)
      .then(String, (error) => (isRefusal(error) ? error.message : Promise.reject(error)));
    const serialized = /serializedlength:(\d+)/.exec(debug)?.[1];
    if (debug === "ERR no such key") return null;
    const notes = [
      bytes === null && "The server does not allow MEMORY USAGE.",
      !serialized &&
        (debug.startsWith("NOPERM")
          ? "This user may not run DEBUG, so the serialized length is unknown."
          : DEBUG_IS_OFF),
    ].filter((note) => note !== false);
    return {
      address,
      bytes,
      serializedBytes: serialized ? Number(serialized) : null,
      tookMs: performance.now() - startedAt,
      notes,
    };
  });
  return found(size, `key on ${address}`);
}

type Node = { reader: KeyReader; target: Target; info: Info };

/** On a replica where the node has one. It never falls back to the primary unasked. */
export async function measureExactly(
  { reader, target, info }: Node,
  ref: KeyRef,
  onPrimary: boolean,
): Promise<ExactSize> {
  const [replica] = onPrimary ? [] : replicasOf(info);
  if (!replica) return measureWhole(reader, ref, addressOf(target));
  const replicaTarget = targetAt(target, reachable(target, replica));
  const session = await openSession(replicaTarget).catch((error) => {
    throw new UserError("cannot_connect", `The replica cannot be used. ${explainFailure(error, replicaTarget)}`);
  });
  using connection = session.connection;
  return await measureWhole(new KeyReader(connection, { ...info, role: "replica" }), ref, addressOf(replicaTarget));
}
