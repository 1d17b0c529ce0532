import type { Socket } from "node:net";
import { Redis } from "ioredis";
import type { Target } from "#lib/model/server.ts";
import { tlsOptionsOf } from "./credentials.ts";
import type { ScanUse } from "./scan-use.ts";

const CONNECT_TIMEOUT_MS = 3000;

/** Long, because a stalled server may well be full by the time we would try to connect again. */
export const SILENCE_TIMEOUT_MS = 30_000;

type Argument = string | number | Buffer;

/** What this connection has itself added to the server's counters. */
export type OwnUse = {
  commands: number;
  bytesIn: number;
  bytesOut: number;
  calls: Record<string, number>;
  /** Connections that scans have opened, and still hold. */
  opened?: number;
  open?: number;
};

export type Reply<T> = { value: T; roundTripMs: number; ownBefore: OwnUse };

/** The server answered with an error, so the connection is still good. */
export const isRefusal = (error: unknown): error is Error => error instanceof Error && error.name === "ReplyError";

/** A refusal that will end by itself, and says nothing of what is allowed. */
export const isPassing = (error: Error) => /^(BUSY|LOADING)/.test(error.message);

/** For a reply that amounts to a refusal. */
export const refusal = (message: string) => Object.assign(new Error(message), { name: "ReplyError" });

const CONTAINER_COMMANDS = new Set(["client", "slowlog", "config", "memory", "object", "cluster"]);

function statName([command, subcommand]: Argument[]) {
  const name = String(command).toLowerCase();
  return CONTAINER_COMMANDS.has(name) ? `${name}|${String(subcommand).toLowerCase()}` : name;
}

/**
 * One connection to one node. It never reconnects by itself, and sends one command at a time: a command
 * queued behind a big reply makes a server near `maxmemory` evict keys.
 */
export class Connection {
  /** Scans of the same node, whose use then counts as this connection's own. */
  scanUse: ScanUse | null = null;
  readonly #redis: Redis;
  #turn: Promise<unknown> = Promise.resolve();
  #socketError: unknown;
  #commands = 0;
  readonly #calls: Record<string, number> = {};

  constructor(target: Target) {
    const { host, port, tls } = target;
    this.#redis = new Redis({
      ...(port === null ? { path: host } : { host, port }),
      ...(tls && { tls: tlsOptionsOf(target) }),
      // Old servers and proxies know neither HELLO nor CLIENT SETINFO.
      protocol: 2,
      disableClientInfo: true,
      enableReadyCheck: false,
      enableOfflineQueue: false,
      lazyConnect: true,
      retryStrategy: null,
      connectTimeout: CONNECT_TIMEOUT_MS,
      socketTimeout: SILENCE_TIMEOUT_MS,
      disconnectTimeout: 0,
    }).on("error", (error) => {
      this.#socketError ??= error;
    });
  }

  async open(): Promise<void> {
    await this.#redis.connect().catch((error) => Promise.reject(this.#socketError ?? error));
  }

  get peer(): string | undefined {
    return this.#redis.stream.remoteAddress;
  }

  /** Whether this is the address that the connection left from. */
  isFrom({ host, port }: { host: string; port: number | null }): boolean {
    const { localAddress, localPort } = this.#redis.stream;
    // A Unix socket has no address of its own, and no proxy in between.
    if (localPort === undefined) return true;
    return port === localPort && host.endsWith(localAddress ?? "");
  }

  /** Strings come as bytes. The round trip includes the wait for its turn, as the call ahead may have met a stall. */
  request<T>(...args: Argument[]): Promise<Reply<T>> {
    const askedAt = performance.now();
    const send = () => this.#send<T>(args, askedAt);
    const reply = this.#turn.then(() => (this.scanUse && args[0] === "INFO" ? this.scanUse.around(send) : send()));
    this.#turn = reply.catch(() => {});
    return reply;
  }

  /** What has been asked and read over this connection. */
  get traffic() {
    return { calls: this.#commands, bytes: this.#redis.stream.bytesRead };
  }

  async call<T = Buffer>(...args: Argument[]): Promise<T> {
    return (await this.request<T>(...args)).value;
  }

  /** Null where the server does not allow the command. */
  async attempt<T = Buffer>(...args: Argument[]): Promise<T | null> {
    return this.call<T>(...args).catch((error) => (isRefusal(error) ? null : Promise.reject(error)));
  }

  async #send<T>(args: Argument[], askedAt: number): Promise<Reply<T>> {
    const { stream } = this.#redis;
    const bytesOut = stream.bytesRead;
    const pending = this.#redis.callBuffer(String(args[0]), args.slice(1));
    const ownBefore = { commands: this.#commands, bytesIn: stream.bytesWritten, bytesOut, calls: { ...this.#calls } };
    // ioredis reports only "Connection is closed" for the command; the cause came as an event.
    const value = await pending.catch((error) =>
      Promise.reject(isRefusal(error) ? error : (this.#socketError ?? error)),
    );
    const name = statName(args);
    this.#commands++;
    this.#calls[name] = (this.#calls[name] ?? 0) + 1;
    return { value: value as T, roundTripMs: performance.now() - askedAt, ownBefore };
  }

  /** Hands the signed-in socket to a caller that speaks the protocol itself. Only `close` works after that. */
  detach(): { socket: Socket; used: OwnUse } {
    const socket = this.#redis.stream.removeAllListeners("data");
    const { bytesWritten: bytesIn, bytesRead: bytesOut } = socket;
    return { socket, used: { commands: this.#commands, bytesIn, bytesOut, calls: this.#calls } };
  }

  close(cause?: Error): void {
    this.#socketError ??= cause;
    this.#redis.disconnect();
  }

  [Symbol.dispose](): void {
    this.close();
  }
}
