import { estimateChurn, toWindow } from "#lib/connections/churn.ts";
import type { ChurnWindow, Tally } from "#lib/model/churn.ts";
import type { TraceResult } from "#lib/sampler/tracing.ts";

const WINDOW_TALLIES = 5;

/** Turns each second's trace into a few stored windows. */
export class ChurnWindows {
  readonly #save: (window: ChurnWindow) => void;
  readonly #nameOf: (host: string) => string;
  #open: Tally[] = [];
  #size = 1;

  constructor(save: (window: ChurnWindow) => void, nameOf: (host: string) => string) {
    this.#save = save;
    this.#nameOf = nameOf;
  }

  see(result: TraceResult): void {
    if (result.isTraced) this.#open.push(result);
    if (!result.isTraced || this.#open.length >= this.#size) this.flush();
    // A trace's first window is short, so that the chart names a host as soon as the verdict does.
    this.#size = result.isTraced ? WINDOW_TALLIES : 1;
  }

  flush(): void {
    const churn = estimateChurn(this.#open.splice(0));
    if (churn.perSecond > 0) this.#save(toWindow(churn, this.#nameOf));
  }
}
