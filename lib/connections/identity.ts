import type { Identity } from "#lib/model/churn.ts";
import type { ClientRow } from "#lib/model/client.ts";

/** Without process ids, counters and pod suffixes, which differ between copies of one application. */
const stemOf = (name: string) =>
  name.replace(/(?<![a-z\d])(?=[a-z]{0,12}\d)[a-z\d]{4,}|\d+/gi, "*").replace(/\*[\W_]+(?=\*)/g, "");

export const identityOf = ({ name, user, library }: ClientRow): Identity => ({
  name: stemOf(name),
  user: user === "default" ? "" : user,
  library: library.split("(", 1)[0] ?? "",
});

/** None of the parts can hold a space. */
export const identityKey = ({ name, user, library }: Identity) => `${name} ${user} ${library}`;

export function identityFromKey(key: string): Identity {
  const [name = "", user = "", library = ""] = key.split(" ");
  return { name, user, library };
}

/** "" for a client that says nothing of itself. */
export const describeIdentity = ({ name, user, library }: Identity) =>
  [name, user && `user ${user}`, library].filter(Boolean).join(", ");
