import { addressOf } from "#lib/model/client.ts";
import { UserError } from "#lib/model/errors.ts";
import { maxBy } from "#lib/model/math.ts";
import { escapeControls } from "#lib/model/printable.ts";
import type { Endpoint, Target } from "#lib/model/server.ts";
import { SECOND } from "#lib/model/time.ts";
import type { Member, Topology } from "#lib/model/topology.ts";
import { reachable } from "./announced.ts";
import { type Connection, isRefusal } from "./connection.ts";
import { causeOf, explainFailure } from "./explain.ts";
import { openSignedIn, withinHandshakeTime } from "./session.ts";

export const PRIMARY_ID = "primary";

const RETRY_AFTER_MS = 5 * SECOND;

const fieldsOf = (words: Buffer[]): Record<string, string> =>
  Object.fromEntries(words.flatMap((word, index) => (index % 2 ? [] : [[String(word), String(words[index + 1])]])));

/** A held connection to one Sentinel. It never gets the data nodes' password. */
class Link {
  readonly #target: Target;
  readonly #name: string;
  #connection: Connection | null = null;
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

  async view() {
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
      return `The Sentinel at ${at} needs its own password, which is missing or wrong: give it as sentinelPassword.`;
    return `Sentinel cannot be asked. ${explainFailure(error, this.#target)}`;
  }

  close(): void {
    this.#connection?.close();
  }
}

/** Asks every Sentinel of a set where the primary is. */
export class Sentinels {
  readonly #target: Target;
  readonly #links: Link[];

  constructor(target: Target, { name, others }: NonNullable<Target["sentinel"]>) {
    this.#target = target;
    this.#links = [{ host: target.host, port: target.port }, ...others].map((at) => new Link(target, at, name));
  }

  /** Sentinel remembers a dead replica for ever, so one that is down counts only if it is among `knownIds`. */
  async read(knownIds: (string | null)[] = []): Promise<Topology> {
    const answers = await Promise.allSettled(this.#links.map((link) => link.view()));
    // One that is cut off from the rest has missed their failovers.
    const view = maxBy(
      answers.flatMap((answer) => (answer.status === "fulfilled" ? answer.value : [])),
      ({ epoch }) => epoch,
    );
    if (!view) throw answers.find((answer) => answer.status === "rejected")?.reason;
    const endpoint = reachable(this.#target, view.primary);
    const replicas = view.replicas.flatMap(({ ip = "", port, flags }): Member | [] => {
      const at = reachable(this.#target, { host: ip, port: Number(port) });
      const id = addressOf(at);
      const counts = id !== addressOf(endpoint) && (flags === "slave" || knownIds.includes(id));
      return counts ? { id, endpoint: at, primaryId: PRIMARY_ID, slots: [], isEntry: false } : [];
    });
    return {
      kind: "sentinel",
      members: [{ id: PRIMARY_ID, endpoint, primaryId: null, slots: [], isEntry: true }, ...replicas],
    };
  }

  [Symbol.dispose](): void {
    for (const link of this.#links) link.close();
  }
}
