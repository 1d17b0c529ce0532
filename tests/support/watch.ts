import { labelFinder } from "#lib/connections/labels.ts";
import { DEFAULT_OPTIONS } from "#lib/model/server-options.ts";
import { DEFAULT_THRESHOLDS } from "#lib/model/thresholds.ts";
import { Sampler } from "#lib/sampler/sampler.ts";
import { Watch } from "#lib/sampler/watch.ts";

/** Samples a real server as the collector does, with details every second, and keeps all that it sees. */
export function startWatching(target, { detailSeconds = 1, thresholds, labels = [] } = {}) {
  const sampler = new Sampler(target, { sampleSeconds: 1, detailSeconds, traceAbove: 8 });
  const watch = new Watch(sampler);
  watch.configure({ ...DEFAULT_OPTIONS, thresholds: { ...DEFAULT_THRESHOLDS, ...thresholds } }, labelFinder(labels));
  const seen = { sample: [], event: [], commands: [], slowCommands: [], trace: [], findings: [] };
  for (const [name, list] of Object.entries(seen)) {
    (name === "findings" ? watch : sampler).on(name, (value) => list.push(...[value].flat()));
  }
  const running = sampler.run();
  return {
    sampler,
    watch,
    seen,
    findingsOf: (rule) => watch.status.findings.filter((finding) => finding.rule === rule),
    checkOf: (rule) => watch.status.checks.find((check) => check.rule === rule),
    /** Resolves after `count` more samples. */
    async samples(count) {
      for (let left = count; left > 0; left--) await new Promise((resolve) => sampler.once("sample", resolve));
    },
    async [Symbol.asyncDispose]() {
      sampler.stop();
      await running;
    },
  };
}
