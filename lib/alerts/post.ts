import { credentialsIn } from "./credentials.ts";

export const SEND_TIMEOUT_MS = 10_000;

/** Its message is safe to show: it never holds the address, which for Slack is the secret. */
export class SendError extends Error {
  /** The receiver understood and said no, so trying for long is no use. */
  readonly isFinal: boolean;

  constructor(message: string, isFinal = false) {
    super(message);
    this.isFinal = isFinal;
  }
}

/** POSTs JSON. A user and password in the address become basic authentication. */
export async function postJson(
  address: string | URL,
  body: string,
  headers: Record<string, string> = {},
): Promise<void> {
  const url = new URL(address);
  const auth = credentialsIn(url);
  const credentials = auth && Buffer.from(`${auth.user}:${auth.pass}`).toString("base64");
  Object.assign(url, { username: "", password: "" });
  const response = await fetch(url, {
    method: "POST",
    headers: {
      "content-type": "application/json",
      ...(credentials && { authorization: `Basic ${credentials}` }),
      ...headers,
    },
    body,
    redirect: "manual",
    signal: AbortSignal.timeout(SEND_TIMEOUT_MS),
  }).catch(({ name, cause }) => {
    throw new SendError(
      name === "TimeoutError"
        ? `${url.host} did not answer in time.`
        : `${url.host} could not be reached (${cause?.code ?? "no connection"}).`,
    );
  });
  await response.body?.cancel();
  const { ok, status } = response;
  if (!ok)
    throw new SendError(
      `${url.host} answered with status ${status}.`,
      status < 500 && status !== 408 && status !== 429,
    );
}
