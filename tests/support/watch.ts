import { Sampler } from "#lib/sampler/sampler.ts";
import { Watch } from "#lib/sampler/watch.ts";

/** Samples a real server as the collector does, with details every second, and keeps all that it sees. */
export function startWatching(target, pace = {}) {
  const sampler = new Sampler(target, { sampleSeconds: 1, detailSeconds: 1, traceAbove: 8, ...pace });
  const watch = new Watch(sampler);
  const seen = { sample: [], event: [], commands: [], slowCommands: [], clients: [], findings: [] };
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
