/** True for a request that a page of another site made the browser send. Scripts send neither header. */
export function isCrossSite(headers: Headers, publicUrl: string | undefined): boolean {
  const site = headers.get("sec-fetch-site");
  if (site) return site !== "same-origin" && site !== "none";
  // Browsers send Sec-Fetch-Site only to HTTPS and localhost.
  const origin = headers.get("origin");
  if (!origin) return false;
  const host = URL.parse(origin)?.host;
  return !host || (host !== headers.get("host") && host !== URL.parse(publicUrl ?? "")?.host);
}
