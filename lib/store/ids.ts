import { hash, randomBytes } from "node:crypto";

export const newId = () => randomBytes(8).toString("hex");

/** For links and tokens. */
export const newSecret = () => randomBytes(24).toString("base64url");

/** Only this is stored of a secret, so a copy of the database opens nothing. */
export const hashOf = (secret: string) => hash("sha256", secret);
