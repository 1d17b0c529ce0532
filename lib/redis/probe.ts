import { UserError } from "#lib/model/errors.ts";
import type { Target } from "#lib/model/server.ts";
import { parseInfo, productOf } from "#lib/replies/info.ts";
import { Connection } from "./connection.ts";
import { type Cause, causeOf, explainFailure, sentenceFor } from "./explain.ts";
import { greet, openSignedIn, withinHandshakeTime } from "./session.ts";

/** How a mix-up of TLS and plain text shows, along with much else. */
const AMBIGUOUS: (Cause | null)[] = ["closed", "silent", "notRedis", "unreachable"];
const PROOF_OF_TLS: (Cause | null)[] = ["certificate", "needsClientCertificate"];

/** Sends PING only, never the password. */
async function answersTheOtherWay(target: Target): Promise<boolean> {
  using connection = new Connection({ ...target, tls: !target.tls });
  return await withinHandshakeTime(connection, () => greet(connection)).then(
    () => true,
    (error) => PROOF_OF_TLS.includes(causeOf(error)),
  );
}

/** Like `explainFailure`, but may connect once more to tell whether TLS is the cause. */
export async function diagnoseFailure(error: unknown, target: Target): Promise<string> {
  const cause = causeOf(error);
  const couldBeTls = AMBIGUOUS.includes(cause) && (target.tls || cause !== "unreachable");
  if (couldBeTls && (await answersTheOtherWay(target))) return sentenceFor(target.tls ? "noTls" : "needsTls", target);
  return explainFailure(error, target);
}

/** Throws a UserError unless the server can be watched. */
export async function probe(target: Target): Promise<void> {
  let reply: unknown;
  try {
    using connection = await openSignedIn(target);
    reply = await withinHandshakeTime(connection, () => connection.call("INFO"));
  } catch (error) {
    throw new UserError("cannot_connect", await diagnoseFailure(error, target));
  }
  const info = parseInfo(String(reply));
  if (!productOf(info) && !info.connected_clients)
    throw new UserError("cannot_connect", sentenceFor("notRedis", target));
}
