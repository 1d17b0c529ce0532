import { parseArgs } from "node:util";
import { formatMilliseconds, formatNumber, formatPercent } from "#lib/model/format.ts";
import { median } from "#lib/model/math.ts";
import { measureAccuracy } from "./pool-accuracy.ts";
import { measureSlider } from "./pool-slider.ts";
import { against } from "./support.ts";

// node bench/pool.ts [slider] [accuracy] [--seed N]

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: "string", default: "3" } },
});
const wants = (part: string) => positionals.length === 0 || positionals.includes(part);

if (wants("slider")) {
  const { moves, longestFrame } = await measureSlider();
  against("Slider to redrawn charts, median", median(moves), 100, formatMilliseconds);
  against("Slider to redrawn charts, slowest", Math.max(...moves), 100, formatMilliseconds);
  against("Longest frame in a drag", longestFrame, 100, formatMilliseconds);
}

if (wants("accuracy")) {
  const errors = await measureAccuracy(Number(values.seed));
  against("Connection rate, worst error", Math.max(...errors.map(({ rateError }) => rateError)), 0.2, formatPercent);
  const worst = Math.max(...errors.map(({ failureError }) => failureError));
  against("Failure share, worst error", worst, 0.03, (share) => `${formatNumber(share * 100)} points`);
}
