import { route } from "#app/api/handler.ts";
import { found } from "#lib/model/errors.ts";

const missing = route({ role: "viewer" }, () => found(null, "API route"));

export { missing as GET, missing as POST, missing as PUT, missing as PATCH, missing as DELETE };
