// A static host for the tests and the benchmark: a folder under a sub-path, with a strict policy.
import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

const base = "/course/week-3/";

/** `folder` is relative to the repository. Pages may use scripts from the origin `friend`, and from no other. */
export async function startHost(folder, friend = "") {
  const files = sirv(fileURLToPath(new URL(`../../${folder}`, import.meta.url)), { dev: true });
  const policy = `default-src 'self' ${friend}; script-src 'self' ${friend} 'wasm-unsafe-eval'`;
  const pages = new Map();
  const server = createServer((request, response) => {
    response.setHeader("content-security-policy", policy).setHeader("access-control-allow-origin", "*");
    const path = request.url.slice(base.length);
    if (!request.url.startsWith(base)) response.writeHead(404).end();
    else if (path === "index.html") response.writeHead(308, { location: base }).end();
    else if (pages.has(path)) response.setHeader("content-type", "text/html; charset=utf-8").end(pages.get(path));
    else files(Object.assign(request, { url: `/${path}` }), response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  return {
    origin,
    url: origin + base,
    /** Serves one more page, and returns its address. */
    publish(html) {
      const name = `page-${pages.size}.html`;
      pages.set(name, html);
      return origin + base + name;
    },
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}
