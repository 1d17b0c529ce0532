import { credentialsIn } from "#lib/alerts/credentials.ts";
import { SEND_TIMEOUT_MS, SendError } from "#lib/alerts/post.ts";
import { wordingOf } from "#lib/alerts/wording.ts";
import type { AlertMessage } from "#lib/model/alert.ts";

export async function sendEmail(
  { url, from, to }: { url: string; from: string; to: string[] },
  message: AlertMessage,
): Promise<void> {
  const { createTransport } = await import("nodemailer");
  const address = new URL(url);
  const { protocol, hostname, host, port } = address;
  const auth = credentialsIn(address);
  const secure = protocol === "smtps:";
  // Not the address itself: its query could choose another transport, such as a local program.
  const transport = createTransport({
    host: hostname.replace(/^\[|\]$/g, ""),
    port: Number(port) || (secure ? 465 : 587),
    secure,
    // A password never travels in the clear.
    ...(auth && { requireTLS: true, auth }),
    connectionTimeout: SEND_TIMEOUT_MS,
    greetingTimeout: SEND_TIMEOUT_MS,
    socketTimeout: SEND_TIMEOUT_MS,
  });
  const { heading, paragraphs } = wordingOf(message);
  await transport
    .sendMail({ from, to, subject: heading, text: [...paragraphs, message.url].join("\n\n") })
    .catch((error) => {
      throw new SendError(
        `${host} did not take the mail: ${String(error.message).slice(0, 200)}`,
        error.responseCode >= 500,
      );
    });
}
