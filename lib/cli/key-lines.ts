import { once } from "node:events";
import { toKey } from "#lib/keys/name.ts";
import type { SeenKey } from "#lib/model/keys.ts";

const WRITE_AT = 64 * 1024;

/** Prints keys as JSON Lines, no faster than they are taken. */
export class KeyLines {
  #text = "";

  readonly add = (key: SeenKey): void => {
    this.#text += `${JSON.stringify(toKey(key, Number.POSITIVE_INFINITY))}\n`;
    if (this.#text.length > WRITE_AT) this.#write();
  };

  async flush(): Promise<void> {
    this.#write();
    if (process.stdout.writableNeedDrain) await once(process.stdout, "drain");
  }

  #write(): void {
    process.stdout.write(this.#text);
    this.#text = "";
  }
}
