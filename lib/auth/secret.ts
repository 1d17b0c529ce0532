import { createHmac, randomBytes } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { symmetricDecrypt, symmetricEncrypt } from "better-auth/crypto";

function keyFromFile(dataDirectory: string): string {
  const file = join(dataDirectory, "secret.key");
  if (!existsSync(file)) {
    // Renamed into place, so that a crash cannot leave half a key.
    writeFileSync(`${file}.new`, randomBytes(32).toString("hex"), { mode: 0o600, flush: true });
    renameSync(`${file}.new`, file);
  }
  return readFileSync(file, "utf8").trim();
}

export type Secrets = ReturnType<typeof loadSecrets>;

export function loadSecrets(dataDirectory: string, given: string | undefined) {
  const master = given ?? keyFromFile(dataDirectory);
  const keyFor = (purpose: string) => createHmac("sha256", master).update(purpose).digest("hex");
  const key = keyFor("passwords");
  return {
    keyFor,
    encrypt: (data: string) => symmetricEncrypt({ key, data }),
    /** Rejects if the key is not the one that encrypted it. */
    decrypt: (data: string) => symmetricDecrypt({ key, data }),
  };
}
