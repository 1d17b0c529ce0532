import * as fc from "fast-check";
import { expect, test } from "vitest";
import { addHostCounts, countIn } from "#lib/connections/host-counts.ts";

const HOSTS = ["a", "b", "c"];
const clients = fc.array(fc.record({ host: fc.constantFrom(...HOSTS), idle: fc.nat(3), class: fc.constant("active") }));

test("each list's counts stay its own, as hosts come, go and change places", () =>
  fc.assert(
    fc.property(fc.array(clients), (lists) => {
      const history = lists.reduce(
        (earlier, list, at) =>
          addHostCounts(
            earlier,
            at,
            Map.groupBy(list, ({ host }) => host),
          ),
        [],
      );
      for (const [at, list] of lists.entries()) {
        for (const host of HOSTS) {
          const own = list.filter((client) => client.host === host);
          const abandoned = own.filter(({ idle }) => idle >= 2).length;
          expect(countIn(history[at], host)).toEqual({ open: own.length, abandoned, inUse: own.length - abandoned });
        }
      }
    }),
  ));
