import { randomBytes } from "node:crypto";
import { hashPassword } from "better-auth/crypto";
import { UserError } from "#lib/model/errors.ts";
import { existingDatabaseIn } from "#lib/runtime/data-directory.ts";
import { readConfig } from "#lib/runtime/environment.ts";
import { audit } from "#lib/store/audit.ts";
import { openDatabase } from "#lib/store/database.ts";
import { findUser, savePasswordHash } from "#lib/store/users.ts";

/** Works beside a running dashboard: whoever can write its database is its owner already. */
export async function resetPassword(given: string): Promise<void> {
  const file = existingDatabaseIn(readConfig(process.env).dataDirectory);
  const [db, username] = [await openDatabase(file), given.toLowerCase()];
  try {
    if (!(await findUser(db, username)))
      throw new UserError("not_found", `No user named ${username} signs in with a password.`);
    const password = randomBytes(12).toString("base64url");
    await savePasswordHash(db, username, await hashPassword(password));
    await audit(db, {
      actor: "command line",
      action: "team",
      serverId: null,
      detail: `Reset the password of ${username}.`,
    });
    console.error(`${username} is signed out everywhere, and can sign in with:`);
    console.log(password);
  } finally {
    await db.close();
  }
}
