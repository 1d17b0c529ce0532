import { UserError } from "#lib/model/errors.ts";
import { formatNumber } from "#lib/model/format.ts";
import { MAX_PATH, normalise, type Source } from "./entry.ts";
import { readLiteral } from "./literal.ts";

const MAX_KEYS = 50_000;

/** The `name = value` pairs of a config file, in which one value may refer to another. */
export class Pairs {
  readonly problems: string[] = [];
  readonly #entries: Source["entries"] = [];
  readonly #byName = new Map<string, string>();
  #keys = 0;

  /** YAML aliases can repeat a block many times over, so the text's length does not bound its keys. */
  count() {
    if (++this.#keys > MAX_KEYS)
      throw new UserError("too_large", `The config has over ${formatNumber(MAX_KEYS)} keys.`);
  }

  /** A value for placeholders, and no setting itself. */
  define(path: string[], value: string) {
    this.#byName.set(normalise(path.join("")), value);
  }

  add(fullPath: string[], owner: string, value: string) {
    const path = fullPath.slice(-MAX_PATH).map((part) => part.slice(0, 100));
    this.define(path, value);
    const read = () => readLiteral(value, (name) => this.#byName.get(normalise(name)));
    this.#entries.push({ path, owner: `${owner} ${path.slice(0, -1).join(".")}`, read });
  }

  toSource(): Source {
    const words = this.#entries.map(({ path }) => path.join(".")).join(" ");
    return { entries: this.#entries, words, isCode: false, problems: this.problems };
  }
}
