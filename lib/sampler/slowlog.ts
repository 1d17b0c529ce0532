import type { Info } from "#lib/model/info.ts";
import { clamp } from "#lib/model/math.ts";
import type { SlowCommand } from "#lib/model/sample.ts";
import { isOwnName, type Session } from "#lib/redis/session.ts";
import { parseSlowlog, type SlowlogEntry } from "#lib/replies/slowlog.ts";
import { safeReplyBytes } from "./budget.ts";

const MAX_ENTRIES_READ = 128;

/** 32 arguments of 128 bytes, with their framing. */
const MAX_ENTRY_BYTES = 5000;

/** Reads the entries added since it last read; at first, those already there. */
export class SlowlogReader {
  readonly #session: Session;
  #newestSeen = -1;

  constructor(session: Session) {
    this.#session = session;
  }

  async read(info: Info): Promise<SlowCommand[]> {
    const { connection } = this.#session;
    const get = (count: number) => connection.call<SlowlogEntry[]>("SLOWLOG", "GET", count);

    let entries = await get(1);
    const unread = (entries[0]?.[0] ?? -1) - this.#newestSeen;
    const most = clamp(Math.floor(safeReplyBytes(info) / MAX_ENTRY_BYTES), 1, MAX_ENTRIES_READ);
    // A few more than were unread, since the log may grow between the two calls.
    if (unread > 1) entries = await get(Math.min(unread + 8, most));

    const fresh = entries.filter(([entry]) => entry > this.#newestSeen);
    this.#newestSeen = fresh[0]?.[0] ?? this.#newestSeen;
    return parseSlowlog(fresh).filter(({ clientName }) => !isOwnName(clientName));
  }
}
