import type { Key } from "#lib/model/keys.ts";
import { identityOf } from "./name.ts";

/** The keys that rank highest by one measure. */
export class TopKeys {
  /** Only a key above this can still get in. */
  floor = -1;
  readonly #most: number;
  readonly #measure: "bytes" | "length";
  #keys: Key[] = [];

  constructor(most: number, measure: "bytes" | "length") {
    this.#most = most;
    this.#measure = measure;
  }

  add(key: Key): void {
    if (this.#keys.push(key) >= 2 * this.#most) this.list();
  }

  /** Highest first. */
  list(): Key[] {
    const size = (key: Key | undefined) => key?.[this.#measure] ?? -1;
    this.#keys = withoutRepeats(this.#keys)
      .sort((a, b) => size(b) - size(a))
      .slice(0, this.#most);
    this.floor = size(this.#keys[this.#most - 1]);
    return [...this.#keys];
  }
}

/** SCAN may return a key twice. */
export const withoutRepeats = (keys: Key[]) => [...new Map(keys.map((key) => [identityOf(key), key])).values()];
