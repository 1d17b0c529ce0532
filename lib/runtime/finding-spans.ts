import { fingerprintOf, moreTelling, type SeenFinding } from "#lib/model/finding.ts";
import { MINUTE, SECOND } from "#lib/model/time.ts";
import { LONGEST_SPAN_MS } from "#lib/store/findings.ts";

const SAVE_EVERY_MS = 5 * SECOND;
const SHORTEST_SPAN_MS = MINUTE;

export type Span = { at: number; finding: SeenFinding };
type OpenSpan = Span & { firstMagnitude: number; savedAt: number };

/** A range's findings are read from the spans that touch it, so a span ends when its words no longer fit. */
function hasEnded({ at, finding: worst, firstMagnitude }: OpenSpan, finding: SeenFinding): boolean {
  const length = finding.lastSeen - at;
  const resized = finding.magnitude > 2 * firstMagnitude || finding.magnitude < worst.magnitude / 2;
  return length >= LONGEST_SPAN_MS || (length >= SHORTEST_SPAN_MS && (resized || finding.severity !== worst.severity));
}

/** Turns each second's findings into a few stored rows. */
export class FindingSpans {
  readonly #save: (span: Span) => void;
  #open = new Map<string, OpenSpan>();

  constructor(save: (span: Span) => void) {
    this.#save = save;
  }

  see(findings: SeenFinding[]): void {
    const before = this.#open;
    this.#open = new Map();
    for (const finding of findings) {
      const fingerprint = fingerprintOf(finding);
      const { lastSeen, magnitude } = finding;
      let span = before.get(fingerprint);
      if (span && !hasEnded(span, finding)) before.delete(fingerprint);
      else span = { at: lastSeen, finding, firstMagnitude: magnitude, savedAt: 0 };

      span.finding = { ...moreTelling(finding, span.finding), lastSeen };
      this.#open.set(fingerprint, span);
      if (lastSeen - span.savedAt >= SAVE_EVERY_MS) this.#write(span);
    }
    for (const ended of before.values()) this.#write(ended);
  }

  flush(): void {
    for (const span of this.#open.values()) this.#write(span);
  }

  #write(span: OpenSpan): void {
    span.savedAt = span.finding.lastSeen;
    this.#save({ at: span.at, finding: span.finding });
  }
}
