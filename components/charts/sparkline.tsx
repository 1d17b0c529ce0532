import type { Line } from "#lib/model/sample.ts";

const LEAST_TOP = 10;

export function Sparkline({ label, values }: { label: string; values: Line }) {
  const top = Math.max(LEAST_TOP, ...values.map(Number));
  const path = values.map((value, index) =>
    value === null
      ? ""
      : `${typeof values[index - 1] === "number" ? "L" : "M"}${index} ${(1 - value / top).toFixed(2)}`,
  );
  return (
    <svg
      role="img"
      aria-label={label}
      viewBox="0 0 59 1"
      preserveAspectRatio="none"
      className="h-7 w-24 overflow-visible border-b"
    >
      <path d={path.join("")} fill="none" vectorEffect="non-scaling-stroke" className="stroke-[1.5] stroke-series-1" />
    </svg>
  );
}
