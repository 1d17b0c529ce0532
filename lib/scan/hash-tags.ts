import { hashTagOf } from "#lib/keys/slot.ts";
import type { KeyReport } from "#lib/model/keys.ts";
import { printableKey } from "#lib/model/printable.ts";

const MOST_COUNTED = 2000;
const MOST_LISTED = 5;
const LONGEST_TAG = 256;

/** Finds the hash tags that hold most memory, in bounded space. A tag's figures are at least these. */
export class HashTags {
  #tags = new Map<string, { keys: number; bytes: number }>();

  /** `name` has a character for each byte. */
  add(name: string, bytes: number): void {
    const tag = hashTagOf(name)?.slice(0, LONGEST_TAG);
    if (!tag) return;
    const amount = this.#tags.getOrInsertComputed(tag, () => ({ keys: 0, bytes: 0 }));
    amount.keys++;
    amount.bytes += bytes;
    if (this.#tags.size > MOST_COUNTED) this.#tags = new Map(this.#heaviest(MOST_COUNTED / 2));
  }

  #heaviest(count: number) {
    return [...this.#tags].sort(([, a], [, b]) => b.bytes - a.bytes).slice(0, count);
  }

  list(): NonNullable<KeyReport["tags"]> {
    return this.#heaviest(MOST_COUNTED)
      .filter(([, { keys }]) => keys > 1)
      .slice(0, MOST_LISTED)
      .map(([tag, amount]) => ({ tag: printableKey(Buffer.from(tag, "latin1")), ...amount }));
  }
}
