import { respondWithText, route } from "#app/api/handler.ts";

export const GET = route({ gives: "text/plain" }, async ({ runtime }) => {
  const { text, contentType } = await runtime.metrics();
  return respondWithText(text, contentType);
});
