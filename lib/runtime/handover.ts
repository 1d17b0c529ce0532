const BLOCK_BYTES = 1024 ** 2;

const sharedBlock = () => new Uint8Array(new SharedArrayBuffer(BLOCK_BYTES));

/**
 * Passes network packets to another thread through two shared blocks, one filling while the other is read. A message
 * for each packet would cost more than parsing it, and a copy for each would keep the garbage collector busy.
 */
export class Handover {
  /** How many bytes the other thread has read. */
  delivered = 0;
  readonly #read: (block: Uint8Array) => Promise<void>;
  #filling = sharedBlock();
  #spare = sharedBlock();
  #filled = 0;
  #reading = Promise.resolve();

  constructor(read: (block: Uint8Array) => Promise<void>) {
    this.#read = read;
  }

  /** Whatever arrived is delivered, even if `packets` then fails. */
  async pass(packets: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): Promise<void> {
    try {
      for await (let packet of packets) {
        while (packet.length > 0) {
          const taken = packet.subarray(0, BLOCK_BYTES - this.#filled);
          this.#filling.set(taken, this.#filled);
          this.#filled += taken.length;
          packet = packet.subarray(taken.length);
          if (this.#filled === BLOCK_BYTES) await this.#swap();
        }
      }
    } finally {
      await this.#swap();
      await this.#reading;
    }
  }

  async #swap(): Promise<void> {
    await this.#reading;
    const block = this.#filling.subarray(0, this.#filled);
    [this.#filling, this.#spare, this.#filled] = [this.#spare, this.#filling, 0];
    this.#reading = this.#read(block).then(() => {
      this.delivered += block.length;
    });
    // The next swap throws it.
    this.#reading.catch(() => {});
  }
}
