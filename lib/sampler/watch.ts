import { EventEmitter } from "node:events";
import { AddressBook } from "#lib/connections/address-book.ts";
import { countClasses } from "#lib/connections/groups.ts";
import { addHostCounts } from "#lib/connections/host-counts.ts";
import type { LabelOf } from "#lib/connections/labels.ts";
import { evaluate } from "#lib/findings/evaluate.ts";
import { type Evidence, noEvidence } from "#lib/findings/rule.ts";
import { FindingTracker } from "#lib/findings/tracker.ts";
import type { ClientList } from "#lib/model/client.ts";
import type { SeenFinding, Verdicts } from "#lib/model/finding.ts";
import type { NodeHealth, WatchCost } from "#lib/model/health.ts";
import type { NodeState, NodeStatus } from "#lib/model/server.ts";
import { DEFAULT_OPTIONS, muteOf, type ServerOptions } from "#lib/model/server-options.ts";
import { MINUTE, SECOND } from "#lib/model/time.ts";
import { productOf } from "#lib/replies/info.ts";
import type { ClientListResult } from "./client-list.ts";
import type { Sampler } from "./sampler.ts";

const KEPT_MS = { samples: 10 * MINUTE, details: MINUTE, tallies: 20 * SECOND };
const MAX_SLOW_COMMANDS = 500;
const NO_LIST_YET = "The first client list has not arrived yet.";

/** Those from the future are left by a clock that stepped back. */
const append = <T extends { at: number }>(earlier: T[] | null, latest: T, keptMs: number) => [
  ...(earlier ?? []).filter(({ at }) => at > latest.at - keptMs && at < latest.at),
  latest,
];

/** Keeps a sampler's recent observations as evidence, and the verdicts on them. */
export class Watch extends EventEmitter<{ findings: [SeenFinding[]] }> {
  readonly evidence: Evidence = { ...noEvidence(NO_LIST_YET), ownConnections: 1 };
  /** Outlasts an outage, unlike the evidence. */
  lastList: ClientList | null = null;
  readonly sampler: Sampler;
  #timeoutSeconds: number | null = null;
  #cost: WatchCost | null = null;
  #options = DEFAULT_OPTIONS;
  #labelOf: LabelOf | undefined;
  #ownProxy: string | null = null;
  #listCounts: NodeStatus["clients"] = null;
  #state: NodeState = { kind: "connecting" };
  #verdicts: Verdicts<SeenFinding> = { findings: [], checks: [] };
  readonly #tracker = new FindingTracker();

  constructor(sampler: Sampler) {
    super();
    this.sampler = sampler;
    const { evidence } = this;
    sampler
      .on("state", (state) => {
        this.#state = state;
        if (state.kind === "up") return;
        this.#verdicts = { findings: [], checks: [] };
        this.#takeList({ problem: NO_LIST_YET });
      })
      .on("event", (event) => {
        evidence.events = [...evidence.events.slice(-20), event];
        if (event.kind === "restart") evidence.hostCounts = [];
      })
      .on("trace", (result) => {
        evidence.traceProblem = result.problem;
        if (result.problem) evidence.tallies = [];
        else if (result.isTraced) evidence.tallies = append(evidence.tallies, result, KEPT_MS.tallies);
      })
      .on("commands", (window) => {
        evidence.commands = append(evidence.commands, window, KEPT_MS.details);
      })
      .on("slowCommands", (entries) => {
        const all = [...(evidence.slowCommands ?? []), ...entries.toReversed()].slice(-MAX_SLOW_COMMANDS);
        // After a reconnect the server's log is read again from its start.
        evidence.slowCommands = [...new Map(all.map((slow) => [`${slow.at} ${slow.entry}`, slow])).values()];
      })
      .on("timeout", (seconds) => {
        this.#timeoutSeconds = seconds;
        evidence.timeoutSeconds = seconds;
      })
      .on("cost", (cost) => {
        this.#cost = cost;
      })
      .on("sample", (sample, info) => {
        evidence.samples = append(evidence.samples, sample, KEPT_MS.samples);
        evidence.info = info;
        this.#judge();
      })
      .on("clients", (result) => {
        this.#takeList(result);
        this.#judge();
      });
  }

  configure(options: ServerOptions, labelOf: LabelOf): void {
    [this.#options, this.#labelOf] = [options, labelOf];
    this.evidence.thresholds = options.thresholds;
    this.evidence.timeoutSeconds = this.#timeoutSeconds ?? options.declared.timeoutSeconds ?? null;
    this.#renewBook();
    if (this.#state.kind === "up") this.#judge();
  }

  #renewBook(): void {
    this.evidence.book = new AddressBook(this.evidence.clients?.clients, this.#labelOf, this.#ownProxy);
  }

  #takeList(result: ClientListResult): void {
    const { evidence } = this;
    if ("problem" in result) {
      Object.assign(evidence, { clients: null, clientsProblem: result.problem });
      this.#renewBook();
      return;
    }
    const { list, spells, ownProxy } = result;
    for (const client of list.clients) client.service = this.#labelOf?.(client.host)?.service ?? "";
    Object.assign(evidence, { clients: list, spells });
    [this.lastList, this.#ownProxy] = [list, ownProxy];
    this.#renewBook();
    evidence.hostCounts = addHostCounts(evidence.hostCounts, list.at, evidence.book.byHost);
    this.#listCounts = { at: list.at, count: list.clients.length, classes: countClasses(list.clients) };
  }

  #judge(): void {
    const { findings, checks } = evaluate(this.evidence);
    this.#verdicts = { findings: this.#tracker.see(findings, Date.now()), checks };
    this.emit("findings", this.#verdicts.findings);
  }

  get isCalm(): boolean {
    return this.#state.kind === "up" && this.#verdicts.findings.every(({ severity }) => severity === "info");
  }

  get health(): NodeHealth {
    const { samples } = this.evidence;
    const span = Math.min(KEPT_MS.samples, Date.now() - (samples[0]?.at ?? Date.now()));
    const taken = samples.filter(({ at }) => at >= Date.now() - span - SECOND).length;
    const due = Math.floor(span / SECOND / this.sampler.pace.sampleSeconds);
    return { taken, missed: Math.max(0, due - taken), cost: this.#state.kind === "up" ? this.#cost : null };
  }

  get status(): NodeStatus {
    const { info, samples, clients, clientsProblem, timeoutSeconds } = this.evidence;
    const mutedUntil = (finding: SeenFinding) => muteOf(finding, this.#options.mutes, Date.now())?.until;
    const { findings, checks } = this.#verdicts;
    return {
      findings: findings.filter((finding) => !mutedUntil(finding)),
      muted: findings.flatMap((finding) =>
        mutedUntil(finding) ? { ...finding, until: mutedUntil(finding) ?? 0 } : [],
      ),
      checks,
      state: this.#state,
      product: info && productOf(info),
      role: info?.role ?? null,
      timeoutSeconds,
      latest: samples.at(-1) ?? null,
      trend: samples.slice(-60).map(({ newConnectionsPerSecond: rate }) => (rate === null ? null : Math.round(rate))),
      clients: this.#listCounts,
      clientsProblem: clients || clientsProblem === NO_LIST_YET ? null : clientsProblem,
    };
  }
}
