import { expect, test } from "vitest";
import { DAY, floorTo, HOUR, MINUTE } from "#lib/model/time.ts";
import { readKeyHistory, saveKeyPoints, thinKeyPoints } from "#lib/store/key-points.ts";
import { openTestStore } from "#tests/support/store.ts";

test("thinning keeps each key's peaks, and a gap stays a gap", async () => {
  await using store = await openTestStore();
  const { db } = store;
  const from = floorTo(Date.now() - DAY, HOUR);
  const refs = [0, 1].map((number) => ({ db: number, key: "queue" }));
  const points = refs.flatMap((ref) =>
    Array.from({ length: 120 }, (_, step) => ({
      ...ref,
      at: from + 5000 * step,
      length: step === 7 ? 900 + ref.db : 1,
      bytes: step,
    })),
  );
  await db.write((transaction) => saveKeyPoints(transaction, 1, points));
  await thinKeyPoints(db, Date.now());
  expect(await db.read.keyPoint.count()).toBe(4);
  expect((await readKeyHistory(db, [1], refs, { from, to: from + 10 * MINUTE })).keys).toMatchObject([
    { length: [900, 1, null], bytes: [59, 119, null] },
    { length: [901, 1, null] },
  ]);
});
