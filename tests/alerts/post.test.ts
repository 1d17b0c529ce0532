import { expect, test } from "vitest";
import { postJson } from "#lib/alerts/post.ts";
import { startHttpReceiver } from "#tests/support/receivers.ts";

test.for([
  ["p%40ss", "p@ss"],
  ["100%sure", "100%sure"],
])("the password %s in an address is sent as %s", async ([written, meant]) => {
  using receiver = await startHttpReceiver();
  await postJson(receiver.url.replace("//", `//hook:${written}@`), "{}");
  expect(receiver.taken[0].headers.authorization).toBe(`Basic ${btoa(`hook:${meant}`)}`);
});
