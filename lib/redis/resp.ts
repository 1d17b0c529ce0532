// The Redis protocol, version 2, in Latin-1 text: one character to a byte, which V8 slices and joins fastest.

export class Refusal {
  readonly message: string;

  constructor(message: string) {
    this.message = message;
  }
}

export type RespValue = string | number | null | Refusal | RespValue[];

const bulk = (word: string) => `$${word.length}\r\n${word}\r\n`;

export const encodeCommand = (...words: string[]) => `*${words.length}\r\n${words.map(bulk).join("")}`;

/** One command for each key. What stands between two keys depends only on a length, so it is made once. */
export function encodeForEach(before: string[], keys: string[], after: string[]): string {
  const head = `*${before.length + 1 + after.length}\r\n${before.map(bulk).join("")}`;
  const tail = `\r\n${after.map(bulk).join("")}`;
  const joints: string[] = [];
  const pieces: string[] = [];
  for (const key of keys) {
    joints[key.length] ??= [tail, head, "$", key.length, "\r\n"].join("");
    pieces.push(joints[key.length] as string, key);
  }
  pieces.push(tail);
  return pieces.join("").slice(tail.length);
}

/** Reads replies from text that arrives in pieces of any size. */
export class RespDecoder {
  readonly #onReply: (reply: RespValue) => void;
  readonly #arrays: { items: RespValue[]; size: number }[] = [];
  #text = "";
  #needed = 0;

  constructor(onReply: (reply: RespValue) => void) {
    this.#onReply = onReply;
  }

  write(piece: string): void {
    this.#text += piece;
    if (this.#text.length < this.#needed) return;
    this.#needed = 0;
    const text = this.#text;
    let at = 0;
    for (let lineEnd = text.indexOf("\r\n"); lineEnd >= 0; lineEnd = text.indexOf("\r\n", at)) {
      const kind = text[at];
      const line = text.slice(at + 1, lineEnd);
      let next = lineEnd + 2;
      if (kind === ":") this.#take(Number(line));
      else if (kind === "+") this.#take(line);
      else if (kind === "-") this.#take(new Refusal(line));
      else {
        const size = Number(line);
        if ((kind !== "$" && kind !== "*") || !Number.isInteger(size)) throw new Error("Protocol error");
        if (size < 0) this.#take(null);
        else if (kind === "$") {
          next += size + 2;
          if (next > text.length) {
            this.#needed = next - at;
            break;
          }
          this.#take(text.slice(lineEnd + 2, next - 2));
        } else if (size === 0) this.#take([]);
        else this.#arrays.push({ items: [], size });
      }
      at = next;
    }
    this.#text = text.slice(at);
  }

  #take(value: RespValue): void {
    const array = this.#arrays.at(-1);
    if (!array) this.#onReply(value);
    else if (array.items.push(value) === array.size) {
      this.#arrays.pop();
      this.#take(array.items);
    }
  }
}
