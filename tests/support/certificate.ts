import { execFileSync } from "node:child_process";
import { temporaryDirectory } from "./product.ts";

/** A certificate that nobody signed, and the redis.conf `settings` that serve it. */
export function selfSigned() {
  const directory = temporaryDirectory();
  const [key, cert] = ["key", "cert"].map((name) => `${directory.path}/${name}.pem`);
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost".split(" ");
  execFileSync("openssl", [...request, "-keyout", key, "-out", cert], { stdio: "ignore" });
  return { ...directory, settings: { "tls-cert-file": cert, "tls-key-file": key, "tls-auth-clients": "no" } };
}
