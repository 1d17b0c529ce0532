import { parseArgs } from "node:util";
import { formatMilliseconds, formatNumber, formatPercent } from "#lib/model/format.ts";
import { median } from "#lib/model/math.ts";
import { measureAccuracy } from "./pool-accuracy.ts";
import { measureSlider } from "./pool-slider.ts";

// node bench/pool.ts [slider] [accuracy] [--seed N]

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: "string", default: "1" } },
});
const wants = (part: string) => positionals.length === 0 || positionals.includes(part);

function report(name: string, value: number, limit: number, format: (value: number) => string) {
  console.log(`${name}: ${format(value)} (target ${format(limit)}${value <= limit ? "" : ", MISSED"})`);
  if (!(value <= limit)) process.exitCode = 1;
}

if (wants("slider")) {
  const { moves, longestFrame } = await measureSlider();
  report("Slider to redrawn charts, median", median(moves), 100, formatMilliseconds);
  report("Slider to redrawn charts, slowest", Math.max(...moves), 100, formatMilliseconds);
  report("Longest frame in a drag", longestFrame, 100, formatMilliseconds);
}

if (wants("accuracy")) {
  const errors = await measureAccuracy(Number(values.seed));
  report("Connection rate, worst error", Math.max(...errors.map(({ rateError }) => rateError)), 0.2, formatPercent);
  const worst = Math.max(...errors.map(({ failureError }) => failureError));
  report("Failure share, worst error", worst, 0.03, (share) => `${formatNumber(share * 100)} points`);
}
