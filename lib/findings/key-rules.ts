import { bigKeys } from "./big-keys.ts";
import type { Evidence, Rule } from "./rule.ts";
import { watchedKeys } from "./watched-keys.ts";

/** Nobody has to scan or to watch, so a node where nobody did has no check that waits on it. */
export const keyRulesFor = ({ keys }: Evidence): Rule[] => [
  ...(keys?.scan ? [bigKeys] : []),
  ...(keys?.watches.length || keys?.hasUnplacedWatches ? [watchedKeys] : []),
];
