import FlatQueue from "flatqueue";

/** Virtual time, in milliseconds. */
export class Clock {
  now = 0;
  readonly #due = new FlatQueue<() => void>();

  after(delay: number, action: () => void) {
    if (delay < Number.POSITIVE_INFINITY) this.#due.push(action, this.now + delay);
  }

  every(period: number, action: () => void) {
    const tick = () => {
      action();
      this.after(period, tick);
    };
    this.after(period, tick);
  }

  /** Runs everything due up to and including `end`. */
  runUntil(end: number) {
    for (let at = this.#due.peekValue(); at !== undefined && at <= end; at = this.#due.peekValue()) {
      this.now = at;
      this.#due.pop()?.();
    }
    this.now = end;
  }
}
