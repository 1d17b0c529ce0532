/** Splits a peer address as Redis prints it. A socket path, `?` or a mask is a host like any other. */
export function splitAddress(address: string): { host: string; port: number | null } {
  const colon = address.lastIndexOf(":");
  if (colon < 0 || address.endsWith("]")) return { host: withoutBrackets(address), port: null };
  const port = Number.parseInt(address.slice(colon + 1), 10);
  return { host: withoutBrackets(address.slice(0, colon)), port: Number.isNaN(port) ? null : port };
}

const withoutBrackets = (host: string) => (host.startsWith("[") && host.endsWith("]") ? host.slice(1, -1) : host);
