import { unescape as percentDecode } from "node:querystring";

/** The user and password in an address, if any. A % that escapes nothing stays, as people paste passwords raw. */
export const credentialsIn = ({ username, password }: URL) =>
  username ? { user: percentDecode(username), pass: percentDecode(password) } : null;
