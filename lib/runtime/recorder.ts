import { summarise } from "#lib/connections/groups.ts";
import type { LabelOf } from "#lib/connections/labels.ts";
import type { ClientList } from "#lib/model/client.ts";
import type { SeenFinding } from "#lib/model/finding.ts";
import { describeKill, type KillResult } from "#lib/model/kill.ts";
import type { Target } from "#lib/model/server.ts";
import type { ServerOptions } from "#lib/model/server-options.ts";
import type { Settings } from "#lib/model/settings.ts";
import { MINUTE, SECOND } from "#lib/model/time.ts";
import { Sampler } from "#lib/sampler/sampler.ts";
import { Watch } from "#lib/sampler/watch.ts";
import { type PackedClientList, packClientList } from "#lib/store/client-lists.ts";
import type { Entry } from "#lib/store/history.ts";
import { ChurnWindows } from "./churn-windows.ts";
import { FindingSpans } from "./finding-spans.ts";
import { NodeKeys } from "./node-keys.ts";

const FINDING_IS_NEW_MS = 2 * MINUTE;

export type WatchedNode = { nodeId: number; target: Target; lastSeenAt: number | null; options: ServerOptions };

/** What holds for every node. */
export type Shared = { settings: Settings; labelOf: LabelOf };

/** A little below the threshold, so that a rate which hovers around it is traced. */
const paceOf = (settings: Settings, { thresholds }: ServerOptions) => ({
  ...settings,
  traceAbove: 0.8 * thresholds.churnPerSecond,
});

/** Watches one node and decides which of its observations to keep. */
export class Recorder {
  readonly watch: Watch;
  readonly keys: NodeKeys;
  readonly #nodeId: number;
  readonly sampler: Sampler;
  readonly #keep: (entry: Entry) => void;
  readonly #spans: FindingSpans;
  readonly #churn: ChurnWindows;
  #settings: Settings;
  #options: ServerOptions;
  #packed: { list: ClientList; value: PackedClientList } | null = null;
  #listKeptAt = 0;

  constructor({ nodeId, target, lastSeenAt, options }: WatchedNode, shared: Shared, keep: (entry: Entry) => void) {
    this.#nodeId = nodeId;
    this.#settings = shared.settings;
    this.#options = options;
    this.#keep = keep;
    this.#spans = new FindingSpans((value) => keep({ nodeId, kind: "findingSpan", value }));
    this.sampler = new Sampler(target, paceOf(shared.settings, options), lastSeenAt);
    this.watch = new Watch(this.sampler).on("findings", (findings) => this.#onFindings(findings));
    this.#churn = new ChurnWindows(
      (value) => keep({ nodeId, kind: "churn", value }),
      (host) => this.watch.evidence.book.serviceOf(host) ?? host,
    );
    this.configure(shared);
    this.keys = new NodeKeys(this.sampler, this.watch, (value) => keep({ nodeId, kind: "keyPoints", value }));
    this.sampler
      .on("trace", (result) => this.#churn.see(result))
      .on("sample", (value) => keep({ nodeId, kind: "sample", value }))
      .on("commands", (value) => keep({ nodeId, kind: "commands", value }))
      .on("event", (value) => keep({ nodeId, kind: "event", value }))
      .on("slowCommands", (commands) => {
        for (const value of commands) keep({ nodeId, kind: "slowCommand", value });
      })
      .run();
  }

  configure({ settings, labelOf }: Shared, options = this.#options): void {
    [this.#settings, this.#options] = [settings, options];
    this.sampler.pace = paceOf(settings, options);
    this.watch.configure(options, labelOf);
  }

  get killer() {
    return this.sampler.killer;
  }

  async kill(previewId: string): Promise<KillResult> {
    const result = await this.killer.kill(previewId);
    if (result.killed > 0) this.sampler.emit("event", { at: Date.now(), kind: "kill", message: describeKill(result) });
    return result;
  }

  /** Packed at most once, however many pages ask. */
  get latestList(): PackedClientList | null {
    const list = this.watch.lastList;
    if (list && list !== this.#packed?.list) this.#packed = { list, value: packClientList(list, summarise(list)) };
    return this.#packed?.value ?? null;
  }

  /** Keeps what is so far only in memory. */
  flush(): void {
    this.#spans.flush();
    this.#churn.flush();
    this.#keepLatestList();
  }

  stop(): void {
    this.sampler.stop();
    this.flush();
  }

  #onFindings(findings: SeenFinding[]): void {
    this.#spans.see(findings);
    const takenAt = this.watch.lastList?.at ?? this.#listKeptAt;
    const isDue = Math.abs(takenAt - this.#listKeptAt) >= (this.#settings.clientListSeconds - 0.5) * SECOND;
    if (isDue || findings.some(({ firstSeen, lastSeen }) => lastSeen - firstSeen < FINDING_IS_NEW_MS))
      this.#keepLatestList();
  }

  #keepLatestList(): void {
    const value = this.latestList;
    if (!value || value.at === this.#listKeptAt) return;
    this.#listKeptAt = value.at;
    this.#keep({ nodeId: this.#nodeId, kind: "clientList", value });
  }
}
