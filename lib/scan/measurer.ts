import { smallUpTo } from "#lib/keys/big.ts";
import { lengthCommandOf, typeNamed } from "#lib/keys/key-types.ts";
import type { ReportBuilder } from "#lib/keys/report.ts";
import type { Asker, Question } from "./asker.ts";
import { Guesser, type Kind } from "./guesser.ts";
import { keysOf, type ScannedKey } from "./scanned-key.ts";

export const MEMORY_USAGE = "MEMORY USAGE";

/** MEMORY USAGE looks at five elements unless told more. A thousand take 0.3 ms. */
export const CAREFUL_SAMPLES = 1000;
const DEFAULT_SAMPLES = 5;
const SAMPLES_PER_STEP = 3;

const FREE_TOUCHES = 100;

/** For a server that will not tell a key's memory. */
const ROUGH_BYTES = { key: 56, packedElement: 16, element: 64 };

/** MEMORY USAGE is exact for these. */
const isPacked = ({ type, encoding }: ScannedKey) =>
  type === "string" || /listpack|ziplist|intset/.test(encoding ?? "");

function roughBytes(key: ScannedKey): number {
  const each = key.type === "string" ? 1 : ROUGH_BYTES[isPacked(key) ? "packedElement" : "element"];
  return ROUGH_BYTES.key + key.text.length + each * (key.length ?? 0);
}

const present = (keys: ScannedKey[]) => keys.filter(({ state }) => state === "present");

function takeMemory(key: ScannedKey, reply: unknown): void {
  if (reply === null) key.state = "gone";
  else key.bytes = Number(reply);
}

export type Thoroughness = {
  /** Read everything of every key. */
  isExact: boolean;
  /** Reading a key's length would change which keys the server evicts. */
  touchHarms: boolean;
};

/** Learns about a page of keys: the memory of each, and the rest only where it matters. */
export class Measurer {
  /** Keys that could be big, but whose length was left unread so as not to touch them. */
  untouched = 0;
  readonly #builder: ReportBuilder;
  readonly #guesser = new Guesser();
  readonly #smallUpTo: number;
  #touchesLeft = FREE_TOUCHES;

  constructor(builder: ReportBuilder) {
    this.#builder = builder;
    this.#smallUpTo = smallUpTo(builder.limits);
  }

  async measure(asker: Asker, db: number, texts: string[], { isExact, touchHarms }: Thoroughness) {
    const keys = keysOf(db, texts);
    await asker.ask({ command: MEMORY_USAGE, keys, take: takeMemory });
    const isBlind = asker.denied.has(MEMORY_USAGE);
    const readsAll = isExact || isBlind;

    const { read, lessons } = readsAll ? { read: present(keys), lessons: [] } : this.#guess(keys);
    await asker.ask(...typeAndExpiry(read));
    for (const [kind, key] of lessons) if (key.state === "present") kind.learn(key);

    const couldBeBig = (key: ScannedKey) => readsAll || key.bytes > this.#smallUpTo;
    const notable = present(read).filter((key) => couldBeBig(key) || this.#builder.wouldRank(key));
    const candidates = notable.filter(couldBeBig);
    const touched = touchHarms ? this.#fewToTouch(candidates, isBlind) : candidates;
    this.untouched += candidates.length - touched.length;
    await asker.ask(encoding(notable), ...lengths(touched));

    if (isBlind) for (const key of present(keys)) key.bytes = roughBytes(key);
    else await asker.ask(carefulMemory(present(notable)));
    return keys.filter(({ state }) => state !== "gone");
  }

  #guess(keys: ScannedKey[]) {
    const read: ScannedKey[] = [];
    const lessons: [Kind, ScannedKey][] = [];
    for (const key of keys) {
      if (key.state !== "present") continue;
      key.branch = this.#builder.patterns.branchOf(key);
      const kind = key.bytes <= this.#smallUpTo ? this.#guesser.kindOf(key.branch, key.bytes) : undefined;
      if (kind?.wantsAnswer()) lessons.push([kind, key]);
      // Ranking by the guess itself would check some guesses and not others, and so skew those that stand.
      else if (kind && !this.#builder.wouldRank(key, kind.typeOfLargest)) kind.guess(key);
      if (!key.isGuess) read.push(key);
    }
    return { read, lessons };
  }

  /** The first few, and after those only the largest of each type. */
  #fewToTouch(candidates: ScannedKey[], isBlind: boolean): ScannedKey[] {
    return isBlind ? [] : candidates.filter((key) => this.#touchesLeft-- > 0 || this.#builder.wouldRank(key));
  }
}

const typeAndExpiry = (keys: ScannedKey[]): Question[] => [
  {
    command: "TYPE",
    keys,
    take(key, type) {
      if (type === "none") key.state = "gone";
      else key.type = typeNamed(String(type));
    },
  },
  {
    command: "PTTL",
    keys,
    take(key, left) {
      if (left === -2) key.state = "gone";
      key.expiresAtMs = left === -1 ? null : Date.now() + Number(left);
    },
  },
];

const encoding = (keys: ScannedKey[]): Question => ({
  command: "OBJECT ENCODING",
  keys,
  take(key, reply) {
    key.encoding = reply === null ? null : String(reply);
  },
});

const lengths = (keys: ScannedKey[]): Question[] =>
  [...Map.groupBy(keys, ({ type }) => lengthCommandOf(type))].flatMap(([command, ofType]) =>
    command ? { command, keys: ofType, take: (key, reply) => Object.assign(key, { length: Number(reply) }) } : [],
  );

const carefulMemory = (keys: ScannedKey[]): Question => ({
  command: MEMORY_USAGE,
  options: ["SAMPLES", String(CAREFUL_SAMPLES)],
  keys: keys.filter((key) => !isPacked(key) && (key.length ?? CAREFUL_SAMPLES) > DEFAULT_SAMPLES),
  stepsFor: ({ length }) => 1 + Math.min(length ?? CAREFUL_SAMPLES, CAREFUL_SAMPLES) / SAMPLES_PER_STEP,
  take: takeMemory,
});
