import { POOL_CLIENTS } from "#lib/pool/clients.ts";
import { settingRows } from "#lib/pool/recommend.ts";
import type { Simulation } from "./use-simulation.ts";

/** The recommendation in one line. Its reasons and its code are a long way down the page. */
export function ChangesToMake({ simulation: { inputs, recommendation } }: { simulation: Simulation }) {
  const rows = settingRows(POOL_CLIENTS[inputs.client], inputs, recommendation);
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-2 border-t pt-3">
      <ul aria-label="Settings to change" className="flex flex-wrap gap-1.5 text-xs empty:hidden">
        {rows
          .filter(({ current, recommended }) => current !== recommended)
          .map(({ option, current, recommended }) => (
            <li key={option} className="wrap-anywhere rounded-md bg-sunken px-2 py-1 tabular-nums">
              {option} {current} → <strong className="font-semibold text-accent">{recommended}</strong>
            </li>
          ))}
      </ul>
      <a href="#recommended" className="link">
        Why, and the code to copy ↓
      </a>
    </div>
  );
}
