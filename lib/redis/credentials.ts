import { X509Certificate } from "node:crypto";
import { readFile } from "node:fs/promises";
import { isIP } from "node:net";
import { type ConnectionOptions, checkServerIdentity, createSecureContext } from "node:tls";
import { UserError } from "#lib/model/errors.ts";
import type { Target } from "#lib/model/server.ts";

/** Read for every new connection, so that a rotated password or certificate needs no restart. */
export async function withFilesRead({ files = {}, ...target }: Target): Promise<Target> {
  for (const [name, path] of Object.entries(files) as [keyof typeof files, string][]) {
    const text = await readFile(path, "utf8").catch(({ code }: NodeJS.ErrnoException) => {
      throw new UserError("cannot_connect", `Cannot read ${path} (${code}): check the path and its permissions.`);
    });
    target[name] = text.replace(/\r?\n$/, "");
  }
  return target;
}

function orExplain<T>(problem: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new UserError("invalid_input", `${problem} (${(error as NodeJS.ErrnoException).code}).`);
  }
}

export function tlsOptionsOf({ host, servername, insecure, ca, cert, key }: Target): ConnectionOptions {
  // Node would take any text for a CA, and then trust nobody.
  if (ca !== undefined) orExplain("The CA certificate is not a PEM certificate", () => new X509Certificate(ca));
  if (!cert !== !key) throw new UserError("invalid_input", "A client certificate and its key are needed together.");
  const name = servername ?? host;
  return {
    secureContext: orExplain("The client certificate and key are not a matching, unencrypted PEM pair", () =>
      createSecureContext({ ca, cert, key }),
    ),
    rejectUnauthorized: !insecure,
    ...(!isIP(name) && { servername: name }),
    // A node that was discovered inherits its server's name, but may have a certificate for its own address.
    checkServerIdentity: (_, peer) => checkServerIdentity(host, peer) && checkServerIdentity(name, peer),
  };
}
