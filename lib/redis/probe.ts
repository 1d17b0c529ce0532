import { addressOf } from "#lib/model/client.ts";
import { UserError } from "#lib/model/errors.ts";
import type { Info } from "#lib/model/info.ts";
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
  const couldBeTls = target.port !== null && AMBIGUOUS.includes(cause) && (target.tls || cause !== "unreachable");
  if (couldBeTls && (await answersTheOtherWay(target))) return sentenceFor(target.tls ? "noTls" : "needsTls", target);
  return explainFailure(error, target);
}

function checkIsDataNode(info: Info, target: Target): void {
  const at = addressOf(target);
  if ((info.redis_mode ?? info.server_mode) === "sentinel")
    throw new UserError(
      "cannot_connect",
      `${at} is a Sentinel: name its primary, as in redis+sentinel://${at}/mymaster.`,
    );
  if (!productOf(info) && !info.connected_clients)
    throw new UserError("cannot_connect", sentenceFor("notRedis", target));
}

/** Asks a few questions over a short-lived connection. Any failure is a UserError that names its cause. */
export async function visit<T>(target: Target, ask: (connection: Connection, info: Info) => Promise<T>): Promise<T> {
  try {
    using connection = await openSignedIn(target);
    const info = parseInfo(String(await withinHandshakeTime(connection, () => connection.call("INFO"))));
    checkIsDataNode(info, target);
    return await ask(connection, info);
  } catch (error) {
    throw new UserError("cannot_connect", await diagnoseFailure(error, target));
  }
}

/** Throws a UserError unless the server can be watched. */
export const probe = (target: Target): Promise<void> => visit(target, async () => {});
