import { type Finding, fingerprintOf, type SeenFinding } from "#lib/model/finding.ts";
import { MINUTE } from "#lib/model/time.ts";

/** A problem that returns within this long never went away. */
const SAME_EPISODE_MS = MINUTE;

/** Gives each finding the time at which its episode began. */
export class FindingTracker {
  readonly #episodes = new Map<string, SeenFinding>();

  see(findings: Finding[], now: number): SeenFinding[] {
    for (const [fingerprint, { lastSeen }] of this.#episodes) {
      if (Math.abs(now - lastSeen) > SAME_EPISODE_MS) this.#episodes.delete(fingerprint);
    }
    return findings.map((finding) => {
      const fingerprint = fingerprintOf(finding);
      const seen = { ...finding, firstSeen: this.#episodes.get(fingerprint)?.firstSeen ?? now, lastSeen: now };
      this.#episodes.set(fingerprint, seen);
      return seen;
    });
  }
}
