import { addressOf } from "#lib/model/client.ts";
import { UserError } from "#lib/model/errors.ts";
import { escapeControls } from "#lib/model/printable.ts";
import type { Endpoint, Target } from "#lib/model/server.ts";
import { SECOND } from "#lib/model/time.ts";
import { type Connection, isRefusal } from "./connection.ts";
import { causeOf, explainFailure } from "./explain.ts";
import { openSignedIn, withinHandshakeTime } from "./session.ts";

const RETRY_AFTER_MS = 5 * SECOND;

const fieldsOf = (words: Buffer[]): Record<string, string> =>
  Object.fromEntries(words.flatMap((word, index) => (index % 2 ? [] : [[String(word), String(words[index + 1])]])));

/** What one Sentinel believes. `epoch` rises with each failover. */
export type SentinelView = { epoch: number; primary: Endpoint; replicas: Record<string, string>[] };

/** A held connection to one Sentinel. It never gets the data nodes' password. */
export class SentinelLink {
  readonly #target: Target;
  readonly #name: string;
  #connection: Connection | null = null;
  #asking: Promise<SentinelView> | null = null;
  #failure: { error: UserError; at: number } | null = null;

  constructor(
    { username: _user, password: _password, files = {}, ...server }: Target,
    endpoint: Endpoint,
    name: string,
  ) {
    const { sentinelUsername: username, sentinelPassword: password } = server;
    const { password: _file, sentinelPassword: file, ...tlsFiles } = files;
    this.#name = name;
    this.#target = {
      ...server,
      ...endpoint,
      ...(username && { username }),
      ...(password && { password }),
      files: { ...tlsFiles, ...(file && { password: file }) },
    };
  }

  /** A question that is still open is not asked again. */
  view(): Promise<SentinelView> {
    this.#asking ??= this.#ask().finally(() => {
      this.#asking = null;
    });
    return this.#asking;
  }

  async #ask(): Promise<SentinelView> {
    if (this.#failure && performance.now() - this.#failure.at < RETRY_AFTER_MS) throw this.#failure.error;
    try {
      this.#connection ??= await openSignedIn(this.#target);
      const connection = this.#connection;
      const ask = <T>(question: string) => connection.call<T>("SENTINEL", question, this.#name);
      return await withinHandshakeTime(connection, async () => {
        // The epoch first, so that the address is never the older of the two.
        const epoch = Number(fieldsOf(await ask("MASTER"))["config-epoch"]);
        const [host, port] = await ask<Buffer[]>("GET-MASTER-ADDR-BY-NAME");
        const replicas = (await ask<Buffer[][]>("SLAVES")).map(fieldsOf);
        return { epoch, primary: { host: String(host), port: Number(String(port)) }, replicas };
      });
    } catch (error) {
      this.#connection = null;
      this.#failure = { error: new UserError("cannot_connect", this.#explain(error)), at: performance.now() };
      throw this.#failure.error;
    }
  }

  #explain(error: unknown): string {
    const at = addressOf(this.#target);
    const reply = isRefusal(error) ? error.message : "";
    if (/No such master/i.test(reply))
      return `The Sentinel at ${at} knows no primary named ${escapeControls(this.#name)}: check the name against SENTINEL MASTERS.`;
    if (/unknown command .sentinel/i.test(reply))
      return `${at} is not a Sentinel: check the port, which is usually 26379.`;
    if (reply.startsWith("NOPERM"))
      return `The Sentinel at ${at} does not let this user ask for the primary: grant +sentinel.`;
    if (causeOf(error) === "needsPassword" || causeOf(error) === "wrongPassword")
      return `The Sentinel at ${at} needs its own password, which is missing or wrong: give it as sentinelPassword, with sentinelUsername for an ACL user.`;
    return `Sentinel cannot be asked. ${explainFailure(error, this.#target)}`;
  }

  close(): void {
    this.#connection?.close();
    // It may be connecting still.
    this.#asking?.then(
      () => this.#connection?.close(),
      () => {},
    );
  }
}
