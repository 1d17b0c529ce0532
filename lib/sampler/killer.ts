import { randomUUID } from "node:crypto";
import type { AddressBook } from "#lib/connections/address-book.ts";
import { isStillTarget, planKill } from "#lib/connections/kill-plan.ts";
import type { Client, ClientRow } from "#lib/model/client.ts";
import type { ClientFilter } from "#lib/model/client-filter.ts";
import { UserError } from "#lib/model/errors.ts";
import type { KillPreview, KillResult } from "#lib/model/kill.ts";
import { MINUTE } from "#lib/model/time.ts";
import { type Connection, isRefusal } from "#lib/redis/connection.ts";
import { isOwnName } from "#lib/redis/session.ts";
import type { ClientListResult } from "./client-list.ts";
import { listByIds } from "./list-by-ids.ts";

const PREVIEW_LASTS_MS = 5 * MINUTE;
const MAX_PREVIEWS = 10;
const SHOWN_TARGETS = 100;

type Plan = { filter: ClientFilter; targets: Client[]; madeAt: number };

/** Kills over the held connection, so that it works at maxclients. Previews end with it, as a restart reuses ids. */
export class Killer {
  readonly #connection: Connection;
  readonly #classify: (rows: ClientRow[]) => Client[];
  readonly #readList: () => Promise<ClientListResult>;
  readonly #plans = new Map<string, Plan>();

  constructor(
    connection: Connection,
    classify: (rows: ClientRow[]) => Client[],
    readList: () => Promise<ClientListResult>,
  ) {
    this.#connection = connection;
    this.#classify = classify;
    this.#readList = readList;
  }

  async #freshClients(): Promise<Client[]> {
    const result = await this.#readList();
    if ("problem" in result) throw new UserError("conflict", result.problem);
    return result.list.clients;
  }

  /** `bookOf` is called once the fresh list has been read. */
  async preview(filter: ClientFilter, bookOf: () => AddressBook): Promise<KillPreview> {
    const { targets, spared } = planKill(await this.#freshClients(), filter, bookOf());
    const id = randomUUID();
    this.#plans.set(id, { filter, targets, madeAt: performance.now() });
    for (const old of [...this.#plans.keys()].slice(0, -MAX_PREVIEWS)) this.#plans.delete(old);
    const hosts = new Set(targets.map(({ host }) => host)).size;
    return { id, count: targets.length, hosts, spared, targets: targets.slice(0, SHOWN_TARGETS) };
  }

  planOf(previewId: string): Plan {
    const plan = this.#plans.get(previewId);
    if (plan && performance.now() - plan.madeAt < PREVIEW_LASTS_MS) return plan;
    throw new UserError("conflict", "That preview has expired or has been used. Preview again.");
  }

  /** A preview is good for one kill. */
  async kill(previewId: string): Promise<KillResult> {
    const { filter, targets } = this.planOf(previewId);
    this.#plans.delete(previewId);
    const result: KillResult = { killed: 0, gone: 0, changed: 0, problem: null };
    try {
      const recheck = await this.#rechecker(targets);
      for (const target of targets) {
        const now = await recheck(target.id as number);
        if (!now) result.gone++;
        else if (isOwnName(now.name) || !isStillTarget(target, now, filter)) result.changed++;
        else
          result[(await this.#connection.call<number>("CLIENT", "KILL", "ID", now.id as number)) ? "killed" : "gone"]++;
      }
    } catch (error) {
      result.problem = isRefusal(error)
        ? "The server does not allow CLIENT KILL. Grant this user +client|kill."
        : "The connection to the server was lost.";
    }
    return result;
  }

  /** Reads one connection as it is now. A server without the ID filter is listed once more instead. */
  async #rechecker(targets: Client[]): Promise<(id: number) => Promise<Client | undefined>> {
    const byId = async (id: number) => this.#classify((await listByIds(this.#connection, [id])).rows)[0];
    try {
      await byId(targets[0]?.id ?? 1);
      return byId;
    } catch (error) {
      if (!isRefusal(error)) throw error;
      const listed = new Map((await this.#freshClients()).map((client) => [client.id, client]));
      return async (id) => listed.get(id);
    }
  }
}
