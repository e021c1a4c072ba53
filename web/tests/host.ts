import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

const BASE = "/some/path/";
const TYPES: Partial<Record<string, string>> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};

/**
 * A static host that redirects from one name of the page to the other. Like a cache in front of one, it serves the page
 * as it first did under each address.
 */
export async function host(folder: string, from: "" | "index.html") {
  const pages = new Map<string, Buffer>();
  const server = createServer(({ url = "" }, response) => {
    const { pathname, search } = new URL(url, "http://host");
    const name = pathname.slice(BASE.length);
    if (name === from) {
      response.writeHead(301, { location: BASE + (from ? "" : "index.html") + search }).end();
      return;
    }
    try {
      const file = name || "index.html";
      const body = pages.get(url) ?? readFileSync(join(folder, file));
      if (file === "index.html") pages.set(url, body);
      const type = TYPES[extname(file)] ?? "text/plain";
      response.writeHead(200, { "content-type": type, "cache-control": "max-age=600" }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${BASE}`, close };
}
