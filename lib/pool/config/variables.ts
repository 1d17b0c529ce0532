import { Unresolved, type Value } from "./entry.ts";
import { foldExpression } from "./expression.ts";
import type { Token } from "./tokens.ts";

/** Also ends a constant that is defined by itself. */
const MAX_DEPTH = 8;

/** The text's named values. One that is assigned twice is not a constant. */
export class Variables {
  readonly #assigned = new Map<string, Token[] | null>();
  readonly #folded = new Map<string, Value | Error>();
  /** The class that each object was declared or made with. */
  readonly types = new Map<string, string>();
  #depth = 0;

  assign(name: string, expression: Token[]) {
    this.#assigned.set(name, this.#assigned.has(name) ? null : expression);
  }

  readonly lookUp = (qualified: string): Value => {
    const name = qualified.replace(/^(this|self)\./, "");
    const expression = this.#assigned.get(name);
    if (!expression || this.#depth > MAX_DEPTH) throw new Unresolved(`it depends on ${qualified}`);
    const value = this.#folded.getOrInsertComputed(name, () => {
      this.#depth++;
      try {
        return foldExpression(expression, this.lookUp);
      } catch (error) {
        return error as Error;
      } finally {
        this.#depth--;
      }
    });
    if (value instanceof Error) throw value;
    return value;
  };
}
