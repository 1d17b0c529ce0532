import type { Branch } from "#lib/keys/pattern-tree.ts";
import { sizeClassOf } from "#lib/keys/report.ts";
import { type KeyFacts, type SeenKey, UNKNOWN_TYPE } from "#lib/model/keys.ts";

/** This many keys of a kind are always read, and the latest so many stand in for the others. */
const KEPT_ANSWERS = 250;

/** After that, one in so many is read. */
const READ_ONE_IN = { alike: 250, mixed: 10 };

type Answer = Pick<KeyFacts, "type" | "expiresAtMs">;

/** The keys of one pattern and about one size. */
export class Kind {
  readonly #answers: Answer[] = [];
  #answered = 0;
  #seen = 0;
  #guessed = 0;
  #isMixed = false;
  #largest = { type: UNKNOWN_TYPE, bytes: -1 };

  /** The type that an unusually large key of this kind most likely has. */
  get typeOfLargest(): string {
    return this.#largest.type;
  }

  /** Whether the next key is one of the sample. */
  wantsAnswer(): boolean {
    return this.#seen++ % READ_ONE_IN[this.#isMixed ? "mixed" : "alike"] === 0 || this.#answered < KEPT_ANSWERS;
  }

  /** Gives the key the type and expiry of one that was read. */
  guess(key: SeenKey): void {
    const { type, expiresAtMs } = this.#answers[this.#guessed++ % KEPT_ANSWERS] as Answer;
    key.type = type;
    key.expiresAtMs = expiresAtMs;
    key.isGuess = true;
  }

  learn({ type, expiresAtMs, bytes }: KeyFacts): void {
    if (bytes > this.#largest.bytes) this.#largest = { type, bytes };
    const [first] = this.#answers;
    if (first && (first.type !== type || (first.expiresAtMs === null) !== (expiresAtMs === null))) this.#isMixed = true;
    this.#answers[this.#answered++ % KEPT_ANSWERS] = { type, expiresAtMs };
  }
}

/** Bounds the answers kept. Keys of any further kind are all read. */
const MAX_KINDS = 2000;

/** Spares the server two commands for most keys of a large pattern. SCAN's order is random, so the sample is fair. */
export class Guesser {
  readonly #kinds = new WeakMap<Branch, Kind[]>();
  #count = 0;

  kindOf(branch: Branch, bytes: number): Kind | undefined {
    const bySize = this.#kinds.get(branch) ?? this.#kinds.getOrInsert(branch, []);
    const sizeClass = sizeClassOf(bytes);
    if (!bySize[sizeClass] && this.#count++ < MAX_KINDS) bySize[sizeClass] = new Kind();
    return bySize[sizeClass];
  }
}
