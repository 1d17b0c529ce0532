import { once } from "node:events";
import { connect, createServer } from "node:net";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";

/** A port that leads to `port`, with replies held back for a millisecond. It runs on a thread of its own. */
export async function slowLinkTo(port) {
  const worker = new Worker(import.meta.filename, { workerData: port });
  const [linkPort] = await once(worker, "message");
  return { port: linkPort, url: `redis://127.0.0.1:${linkPort}`, [Symbol.asyncDispose]: () => worker.terminate() };
}

if (!isMainThread) {
  const link = createServer({ noDelay: true }, (client) => {
    const server = connect({ port: workerData, host: "127.0.0.1", noDelay: true });
    client.pipe(server);
    server.on("data", (reply) => setTimeout(() => client.write(reply), 1));
    for (const end of [client, server]) end.on("error", () => [client, server].forEach((each) => void each.destroy()));
  }).listen(0, "127.0.0.1", () => parentPort.postMessage(link.address().port));
}
