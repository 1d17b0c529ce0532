import clsx from "clsx";
import type { Basis } from "#lib/pool/starting-point.ts";

const LOOKS: Record<Basis, [name: string, look: string]> = {
  measured: ["Measured", "bg-fine/10 text-fine"],
  reported: ["Reported", "bg-info/10 text-info"],
  guess: ["Guess", "bg-warning/10 text-warning"],
};

export function BasisBadge({ basis }: { basis: Basis }) {
  const [name, look] = LOOKS[basis];
  return <span className={clsx("rounded px-1 font-medium text-xs", look)}>{name}</span>;
}
