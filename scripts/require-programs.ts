import { existsSync } from "node:fs";
import { findChromium, findFaketime, findProgram } from "./programs.ts";
import { run } from "./shell.ts";

/** Debian's packages, each with whether what it provides is here. */
const needed = {
  "redis-server": findProgram("redis-server"),
  chromium: findChromium(),
  libfaketime: findFaketime(),
  openssl: findProgram("openssl"),
  git: findProgram("git"),
  "prometheus-alertmanager": findProgram("prometheus-alertmanager"),
  prometheus: findProgram("prometheus") && findProgram("promtool"),
  nginx: findProgram("nginx"),
  haproxy: findProgram("haproxy"),
  // tests/tools/pool-app drives the real pool inside Jedis.
  "default-jdk-headless": findProgram("javac"),
  "libcommons-pool2-java": existsSync("/usr/share/java/commons-pool2.jar"),
  ...(process.argv.includes("--bench") && { "prometheus-redis-exporter": findProgram("prometheus-redis-exporter") }),
};

const missing = Object.entries(needed).flatMap(([name, present]) => (present ? [] : name));
if (missing.length > 0) {
  const install = `apt-get update -qq && apt-get install -y -qq --no-install-recommends ${missing.join(" ")}`;
  if (process.getuid?.() !== 0) {
    console.error(`Some programs are missing. Install them with:\n\n  sudo sh -c '${install}'\n`);
    process.exit(1);
  }
  run(install, { DEBIAN_FRONTEND: "noninteractive" });
}
