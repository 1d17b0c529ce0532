import { lengthCommandOf } from "#lib/keys/key-types.ts";
import { parseKeyName } from "#lib/keys/name.ts";
import type { Info } from "#lib/model/info.ts";
import type { KeySize } from "#lib/model/key-watch.ts";
import type { KeyRef } from "#lib/model/keys.ts";
import { type Connection, isRefusal } from "#lib/redis/connection.ts";
import { CAREFUL_SAMPLES } from "./measurer.ts";
import { evictsByUse, readQuietly } from "./node-facts.ts";

/** Sends a command in one database. Null is a refusal, or no such key. */
type Attempt = Connection["attempt"];

export const nameOf = ({ key }: Pick<KeyRef, "key">) => Buffer.from(parseKeyName(key));

/** Reads single keys over a connection that others use too, such as the sampler's. */
export class KeyReader {
  readonly connection: Connection;
  #turn: Promise<unknown>;
  #db = 0;
  #isQuiet = false;

  constructor(connection: Connection, info: Info) {
    this.connection = connection;
    this.#turn = readQuietly(connection, info).then(
      (isQuiet) => {
        this.#isQuiet = isQuiet;
      },
      // The next command finds the connection broken, and says so.
      () => {},
    );
  }

  /** Whether reading a length makes a key less likely to be evicted. */
  touches(info: Info): boolean {
    return evictsByUse(info) && !this.#isQuiet;
  }

  /** Null where the server has no such database, or does not allow SELECT. */
  inDatabase<T>(db: number, read: (attempt: Attempt) => Promise<T>): Promise<T | null> {
    const result = this.#turn.then(async () => {
      if (db !== this.#db && (await this.connection.attempt("SELECT", db)) === null) return null;
      this.#db = db;
      return read((...args) => this.connection.attempt(...args));
    });
    this.#turn = result.catch(() => {});
    return result;
  }

  /** In constant time. `knownType` saves a command, and is checked when it no longer fits. */
  size(key: KeyRef, knownType: string | null, usesPfcount: boolean) {
    const name = nameOf(key);
    return this.inDatabase(key.db, async (attempt): Promise<KeySize & { type: string | null }> => {
      async function lengthAs(type: string | null) {
        const command = type === "string" && usesPfcount ? "PFCOUNT" : lengthCommandOf(type ?? "");
        return command ? attempt<number>(command, name) : null;
      }
      let type = knownType;
      let length = await lengthAs(type);
      if (!length) {
        type = (await attempt("TYPE", name))?.toString() ?? null;
        if (type === "none") return { type: null, length: 0, bytes: 0 };
        if (type !== knownType) length = await lengthAs(type);
      }
      return { type, length, bytes: await attempt<number>("MEMORY", "USAGE", name) };
    });
  }

  /** As a scan measures a big key, touching nothing: 0 if it is not there, and null if the server will not say. */
  carefulBytes(key: KeyRef): Promise<number | null> {
    return this.inDatabase(key.db, () =>
      this.connection.call<number | null>("MEMORY", "USAGE", nameOf(key), "SAMPLES", CAREFUL_SAMPLES).then(
        (bytes) => bytes ?? 0,
        (error) => (isRefusal(error) ? null : Promise.reject(error)),
      ),
    );
  }
}
