import { isBig } from "#lib/keys/big.ts";
import { progressOf } from "#lib/keys/progress.ts";
import { ReportBuilder } from "#lib/keys/report.ts";
import { UserError } from "#lib/model/errors.ts";
import { formatCount, formatList } from "#lib/model/format.ts";
import { databasesIn, type Info } from "#lib/model/info.ts";
import type { BigLimits, SeenKey } from "#lib/model/keys.ts";
import { sumOf } from "#lib/model/math.ts";
import { batchOf } from "#lib/redis/batches.ts";
import { Refusal } from "#lib/redis/resp.ts";
import { parseInfo } from "#lib/replies/info.ts";
import type { Asker } from "./asker.ts";
import { HashTags } from "./hash-tags.ts";
import { MEMORY_USAGE, Measurer, type Thoroughness } from "./measurer.ts";
import type { Pacer } from "./pacer.ts";
import type { ScannedKey } from "./scanned-key.ts";

const START = "0";
const CHECK_EVERY_MS = 500;

/** Enough that the server never waits for us. */
const PAGES_IN_FLIGHT = 4;

/** Takes the keys of one page. The scan waits for it. */
export type PageListener = (keys: SeenKey[]) => Promise<void>;

type Page = { keys: Promise<ScannedKey[]>; nextCursor: string; isMeasured: boolean };

/** Keeps a failure for whoever awaits the promise later, if anyone does. */
function handled<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => {});
  return promise;
}

function pageOf(keys: Promise<ScannedKey[]>, nextCursor: string): Page {
  const page = { keys, nextCursor, isMeasured: false };
  handled(keys.then(() => Object.assign(page, { isMeasured: true })));
  return page;
}

/** One walk over every database. It notes its place after each page, so another connection can carry on. */
export class Pass {
  readonly builder: ReportBuilder;
  readonly runId: string | undefined;
  /** Only in a cluster does a hash tag mean anything. */
  readonly tags: HashTags | null;
  done = 0;
  readonly #measurer: Measurer;
  readonly #pacer: Pacer;
  readonly #onPage: PageListener | undefined;
  readonly #total: number;
  readonly #startedAt = performance.now();
  readonly #databasesLeft: number[];
  readonly #closedDatabases: number[] = [];
  #cursor = START;
  #hidden = 0;
  #checkedAt = 0;

  constructor(info: Info, limits: BigLimits, pacer: Pacer, onPage?: PageListener) {
    const databases = databasesIn(info);
    this.builder = new ReportBuilder(limits);
    this.tags = info.cluster_enabled === "1" ? new HashTags() : null;
    this.runId = info.run_id;
    this.#measurer = new Measurer(this.builder);
    this.#pacer = pacer;
    this.#onPage = onPage;
    this.#total = sumOf(databases, ({ keys }) => keys);
    this.#databasesLeft = databases.map(({ db }) => db);
  }

  get progress() {
    return progressOf(this.done, this.#total, this.#startedAt);
  }

  /** What a report should say of the keys that could not be measured. */
  gaps(denied: Set<string>) {
    const { untouched } = this.#measurer;
    const isBlind = denied.has(MEMORY_USAGE);
    const others = [...denied].filter((command) => command !== MEMORY_USAGE);
    const notes = [
      isBlind && "The server does not allow MEMORY USAGE, so memory is a rough guess from each key's length.",
      others.length > 0 && `The server does not allow ${formatList(others)}, so what that tells is missing.`,
      untouched > 0 &&
        `The length of ${formatCount(untouched, "key")} was not read, as that would change which keys the server evicts. Scan a replica, or allow touching.`,
      this.#hidden > 0 && `This user may not read ${formatCount(this.#hidden, "key")}, counted here without a size.`,
      this.#closedDatabases.length > 0 &&
        `The server does not allow SELECT, so database ${formatList(this.#closedDatabases.map(String))} is left out.`,
    ].filter((note) => note !== false);
    const lacksLengths = untouched > 0 || others.some((command) => command !== "PTTL" && command !== "OBJECT ENCODING");
    return { notes, showsEverySize: this.#hidden + this.#closedDatabases.length === 0 && !(isBlind && lacksLengths) };
  }

  async run(asker: Asker, thoroughness: Thoroughness): Promise<void> {
    for (const db of [...this.#databasesLeft]) {
      // A new connection is in database 0, and some services allow no SELECT at all.
      const [selected] = db === 0 ? [] : await asker.send(batchOf("SELECT", String(db)));
      if (selected instanceof Refusal) this.#closedDatabases.push(db);
      else await this.#walk(asker, db, thoroughness);
      this.#databasesLeft.shift();
    }
  }

  async #walk(asker: Asker, db: number, thoroughness: Thoroughness): Promise<void> {
    const inFlight: Page[] = [];
    let ahead: Promise<[string, string[]]> | null = null;
    let cursor = this.#cursor;
    do {
      await this.#checkOnServer(asker);
      const [nextCursor, names]: [string, string[]] = await (ahead ?? this.#scan(asker, cursor));
      cursor = nextCursor;
      const { mayOverlap } = this.#pacer;
      ahead = mayOverlap && cursor !== START ? handled(this.#scan(asker, cursor)) : null;
      inFlight.push(pageOf(this.#measurer.measure(asker, db, names, thoroughness), nextCursor));
      // As early as may be, since the garbage collector's pauses grow with what is held, and the server idles in them.
      while (inFlight[0]?.isMeasured || inFlight.length > (ahead ? PAGES_IN_FLIGHT : 0))
        await this.#keep(inFlight.shift() as Page);
    } while (cursor !== START);
  }

  async #scan(asker: Asker, cursor: string): Promise<[string, string[]]> {
    const count = this.#pacer.batchSteps;
    const [reply] = await asker.send(batchOf("SCAN", cursor, "COUNT", String(count)), count);
    if (!Array.isArray(reply)) {
      throw new UserError("forbidden", "The server does not allow SCAN. Grant this user +scan, or read an RDB file.");
    }
    const names = reply[1] as string[];
    if (names.length > 0) this.#pacer.nameBytes = sumOf(names, (name) => name.length) / names.length;
    return [String(reply[0]), names];
  }

  async #keep(page: Page): Promise<void> {
    const keys = await page.keys;
    for (const key of keys) {
      if (key.state === "hidden") this.#hidden++;
      this.builder.add(key, key.branch);
      if (this.tags && !isBig(key, this.builder.limits)) this.tags.add(key.text, key.bytes);
    }
    this.done += keys.length;
    this.#cursor = page.nextCursor;
    await this.#onPage?.(keys);
  }

  async #checkOnServer(asker: Asker): Promise<void> {
    if (performance.now() - this.#checkedAt < CHECK_EVERY_MS) return;
    const [info] = await asker.send(batchOf("INFO"));
    this.#pacer.observe(parseInfo(String(info)), await asker.roundTripMs());
    this.#checkedAt = performance.now();
  }
}
