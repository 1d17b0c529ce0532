import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { SMTPServer } from "smtp-server";
import { freePort } from "#lib/demo/throwaway-redis.ts";
import { launch, temporaryDirectory } from "./product.ts";

/** Keeps what is POSTed to it. Set `status` to make it fail, or to null to make it hang. */
export async function startHttpReceiver() {
  const receiver = { status: 200, attempts: [], taken: [] };
  const server = createServer(async (request, response) => {
    const raw = await text(request);
    const received = { at: Date.now(), headers: request.headers, raw, body: JSON.parse(raw) };
    receiver.attempts.push(received);
    if (receiver.status === 200) receiver.taken.push(received);
    if (receiver.status) response.writeHead(receiver.status).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}/hook/its-secret-path`;
  return Object.assign(receiver, { url, [Symbol.dispose]: () => server.close().closeAllConnections() });
}

export async function startSmtpServer() {
  const mails = [];
  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: ["STARTTLS"],
    disableReverseLookup: true,
    async onData(stream, { envelope }, done) {
      const to = envelope.rcptTo.map(({ address }) => address);
      // Without quoted-printable's line breaks.
      mails.push({ to, raw: (await text(stream)).replaceAll("=\r\n", "") });
      done();
    },
  });
  const port = await freePort();
  await once(server.listen(port, "127.0.0.1"), "listening");
  return { url: `smtp://127.0.0.1:${port}`, mails, [Symbol.dispose]: () => server.close() };
}

export async function startAlertmanager() {
  const [directory, address] = [temporaryDirectory(), `127.0.0.1:${await freePort()}`];
  const config = join(directory.path, "alertmanager.yml");
  writeFileSync(config, "route: { receiver: nobody }\nreceivers: [{ name: nobody }]\n");
  const options = [
    `--config.file=${config}`,
    `--storage.path=${directory.path}`,
    `--web.listen-address=${address}`,
    "--cluster.listen-address=",
  ];
  const { child, ended, output } = launch(["prometheus-alertmanager", ...options]);
  const alerts = async () => (await fetch(`http://${address}/api/v2/alerts`)).json();
  while (!(await alerts().catch(() => null))) {
    if (child.exitCode !== null) throw new Error(output.stderr);
    await sleep(100);
  }
  async function stop() {
    child.kill();
    await ended.then(directory.remove);
  }
  return { url: `http://${address}`, alerts, [Symbol.asyncDispose]: stop };
}
