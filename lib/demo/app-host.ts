import { once } from "node:events";
import { connect } from "node:net";

export type AppConnection = Awaited<ReturnType<AppHost["open"]>>;

/** An application on its own machine, played from an address in 127.0.0.0/8. */
export class AppHost {
  readonly #port: number;
  readonly #address: string;
  readonly #name: string | undefined;

  constructor(port: number, hostNumber: number, name?: string) {
    this.#port = port;
    // Only Linux answers on all of 127.0.0.0/8.
    this.#address = process.platform === "linux" ? `127.0.${hostNumber >> 8}.${hostNumber & 255}` : "127.0.0.1";
    this.#name = name;
  }

  async open() {
    const socket = connect({ port: this.#port, host: "127.0.0.1", localAddress: this.#address, noDelay: true });
    await once(socket, "connect");
    socket.on("error", () => {});
    const connection = {
      socket,
      /** Sends an inline command and waits for the start of its reply. */
      async call(command: string): Promise<void> {
        socket.write(`${command}\r\n`);
        await once(socket, "data");
      },
      /** A reset leaves no TIME_WAIT socket, so that churn does not run the machine out of ports. */
      close: () => void socket.resetAndDestroy(),
    };
    if (this.#name) await connection.call(`CLIENT SETNAME ${this.#name}`);
    return connection;
  }

  openMany(count: number): Promise<AppConnection[]> {
    return Array.fromAsync({ length: count }, () => this.open());
  }
}
