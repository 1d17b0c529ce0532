import { EventEmitter } from "node:events";
import { countClasses } from "#lib/connections/groups.ts";
import { evaluate } from "#lib/findings/evaluate.ts";
import type { Evidence } from "#lib/findings/rule.ts";
import { FindingTracker } from "#lib/findings/tracker.ts";
import type { ClientList } from "#lib/model/client.ts";
import type { SeenFinding, Verdicts } from "#lib/model/finding.ts";
import type { NodeState, NodeStatus } from "#lib/model/server.ts";
import { DEFAULT_THRESHOLDS } from "#lib/model/thresholds.ts";
import { MINUTE } from "#lib/model/time.ts";
import { productOf } from "#lib/replies/info.ts";
import type { Sampler } from "./sampler.ts";

const EVIDENCE_MS = 10 * MINUTE;
const NO_LIST_YET = "The first client list has not arrived yet.";

/** Keeps a sampler's recent observations as evidence, and the verdicts on them. */
export class Watch extends EventEmitter<{ findings: [SeenFinding[]] }> {
  readonly evidence: Evidence = {
    thresholds: DEFAULT_THRESHOLDS,
    samples: [],
    info: null,
    clients: null,
    clientsProblem: NO_LIST_YET,
    pingedSince: new Map(),
    ownConnections: 1,
  };
  /** Outlasts an outage, unlike the evidence. */
  lastList: ClientList | null = null;
  #listCounts: NodeStatus["clients"] = null;
  #state: NodeState = { kind: "connecting" };
  #verdicts: Verdicts<SeenFinding> = { findings: [], checks: [] };
  readonly #tracker = new FindingTracker();

  constructor(sampler: Sampler) {
    super();
    const { evidence } = this;
    sampler.on("state", (state) => {
      this.#state = state;
      if (state.kind === "up") return;
      this.#verdicts = { findings: [], checks: [] };
      Object.assign(evidence, { clients: null, clientsProblem: NO_LIST_YET });
    });
    sampler.on("sample", (sample, info) => {
      // Samples from the future are left by a clock that stepped back.
      evidence.samples = [
        ...evidence.samples.filter(({ at }) => at > sample.at - EVIDENCE_MS && at < sample.at),
        sample,
      ];
      evidence.info = info;
      this.#judge();
    });
    sampler.on("clients", (result) => {
      if ("problem" in result) {
        Object.assign(evidence, { clients: null, clientsProblem: result.problem });
      } else {
        const { list, pingedSince } = result;
        Object.assign(evidence, { clients: list, pingedSince });
        this.lastList = list;
        this.#listCounts = { at: list.at, count: list.clients.length, classes: countClasses(list.clients) };
      }
      this.#judge();
    });
  }

  #judge(): void {
    const { findings, checks } = evaluate(this.evidence);
    this.#verdicts = { findings: this.#tracker.see(findings, Date.now()), checks };
    this.emit("findings", this.#verdicts.findings);
  }

  get status(): NodeStatus {
    const { info, samples, clients, clientsProblem } = this.evidence;
    return {
      ...this.#verdicts,
      state: this.#state,
      product: info && productOf(info),
      role: info?.role ?? null,
      latest: samples.at(-1) ?? null,
      trend: samples.slice(-60).map(({ newConnectionsPerSecond: rate }) => (rate === null ? null : Math.round(rate))),
      clients: this.#listCounts,
      clientsProblem: clients || clientsProblem === NO_LIST_YET ? null : clientsProblem,
    };
  }
}
