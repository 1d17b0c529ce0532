import { setTimeout as sleep } from "node:timers/promises";
import { addressOf } from "#lib/model/client.ts";
import { UserError } from "#lib/model/errors.ts";
import { maxBy } from "#lib/model/math.ts";
import type { Target } from "#lib/model/server.ts";
import { SECOND } from "#lib/model/time.ts";
import type { Member, Topology } from "#lib/model/topology.ts";
import { reachable } from "./announced.ts";
import { SentinelLink, type SentinelView } from "./sentinel-link.ts";

export const PRIMARY_ID = "primary";

/** How long the others have once one has answered, so that a silent Sentinel does not hold up a failover. */
const GRACE_MS = SECOND;

type Answer = SentinelView & { link: SentinelLink };

/** Asks every Sentinel of a set where the primary is. */
export class Sentinels {
  readonly #target: Target;
  readonly #links: SentinelLink[];
  #believed: Answer | null = null;

  constructor(target: Target, { name, others }: NonNullable<Target["sentinel"]>) {
    this.#target = target;
    this.#links = [{ host: target.host, port: target.port }, ...others].map((at) => new SentinelLink(target, at, name));
  }

  /** Sentinel remembers a dead replica for ever, so one that is down counts only if it is among `knownIds`. */
  async read(knownIds: (string | null)[] = []): Promise<Topology> {
    const view = this.#choose(await this.#askAll());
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

  /** At least one answer, or the first Sentinel's failure. */
  async #askAll(): Promise<Answer[]> {
    const answers: Answer[] = [];
    const asked = this.#links.map(async (link) => answers.push({ ...(await link.view()), link }));
    await Promise.any(asked).catch(({ errors }: AggregateError) => Promise.reject(errors[0]));
    await Promise.race([Promise.allSettled(asked), sleep(GRACE_MS, null, { ref: false })]);
    return answers;
  }

  /** One that is cut off from the rest has missed their failovers, and is no more right once they fall silent. */
  #choose(answers: Answer[]): Answer {
    const [latest, known] = [maxBy(answers, ({ epoch }) => epoch) as Answer, this.#believed];
    // If the one that was believed now gives a lower epoch itself, the set was made anew.
    if (known && latest.epoch < known.epoch && !answers.some(({ link }) => link === known.link)) {
      if (addressOf(latest.primary) === addressOf(known.primary)) return latest;
      throw new UserError(
        "cannot_connect",
        `Every Sentinel that answers has missed a failover, so Poolglass stays with ${addressOf(known.primary)}. If they are right, add the server again.`,
      );
    }
    this.#believed = latest;
    return latest;
  }

  [Symbol.dispose](): void {
    for (const link of this.#links) link.close();
  }
}
