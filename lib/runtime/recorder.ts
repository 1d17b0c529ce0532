import { summarise } from "#lib/connections/groups.ts";
import type { ClientList } from "#lib/model/client.ts";
import type { SeenFinding } from "#lib/model/finding.ts";
import type { Target } from "#lib/model/server.ts";
import type { Settings } from "#lib/model/settings.ts";
import { MINUTE, SECOND } from "#lib/model/time.ts";
import { Sampler } from "#lib/sampler/sampler.ts";
import { Watch } from "#lib/sampler/watch.ts";
import { type PackedClientList, packClientList } from "#lib/store/client-lists.ts";
import type { Entry } from "#lib/store/history.ts";
import { FindingSpans } from "./finding-spans.ts";

const FINDING_IS_NEW_MS = 2 * MINUTE;

export type WatchedNode = { nodeId: number; target: Target; lastSeenAt: number | null };

/** Watches one node and decides which of its observations to keep. */
export class Recorder {
  readonly watch: Watch;
  readonly #nodeId: number;
  readonly #sampler: Sampler;
  readonly #keep: (entry: Entry) => void;
  readonly #spans: FindingSpans;
  #settings: Settings;
  #packed: { list: ClientList; value: PackedClientList } | null = null;
  #listKeptAt = 0;

  constructor({ nodeId, target, lastSeenAt }: WatchedNode, settings: Settings, keep: (entry: Entry) => void) {
    this.#nodeId = nodeId;
    this.#settings = settings;
    this.#keep = keep;
    this.#spans = new FindingSpans((value) => keep({ nodeId, kind: "findingSpan", value }));
    this.#sampler = new Sampler(target, settings, lastSeenAt);
    this.watch = new Watch(this.#sampler).on("findings", (findings) => this.#onFindings(findings));
    this.#sampler
      .on("sample", (value) => keep({ nodeId, kind: "sample", value }))
      .on("commands", (value) => keep({ nodeId, kind: "commands", value }))
      .on("event", (value) => keep({ nodeId, kind: "event", value }))
      .on("slowCommands", (commands) => {
        for (const value of commands) keep({ nodeId, kind: "slowCommand", value });
      })
      .run();
  }

  configure(settings: Settings): void {
    this.#settings = settings;
    this.#sampler.pace = settings;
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
    this.#keepLatestList();
  }

  stop(): void {
    this.#sampler.stop();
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
