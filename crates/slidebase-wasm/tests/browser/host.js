// A host for the site that can be made to misbehave.

import { once } from "node:events";
import { createServer } from "node:http";

/**
 * Serves the site at `origin` from an address of its own, so that tests share no storage.
 * A test can set `host.alter` to an async function, which takes each file on its way out as
 * `{ name, status, body }`, and may change it or hold it back.
 */
export async function startHost(t, origin, alter = () => {}) {
  const host = { alter };
  const server = createServer(async (request, response) => {
    const original = await fetch(new URL(request.url, origin));
    const file = {
      name: request.url.slice(1),
      status: original.status,
      body: Buffer.from(await original.arrayBuffer()),
    };
    await host.alter(file);
    response.writeHead(file.status, {
      "Content-Type": original.headers.get("Content-Type") ?? "text/plain",
      "Cache-Control": "no-store",
    });
    response.end(file.body);
  });
  server.listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => {
    server.closeAllConnections();
    server.close();
  });
  host.address = `http://127.0.0.1:${server.address().port}/`;
  return host;
}

/** A promise, and the function that fulfils it. */
export function gate() {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { open, opened };
}
