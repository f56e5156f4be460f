// HTTPS for the lab: node site.js KEY_AND_CERTIFICATE ADDRESS (FOLDER | PORT)
// It serves a folder as a static host would, or stands as a TLS proxy before a port of this machine.

import fs from "node:fs";
import https from "node:https";
import net from "node:net";
import path from "node:path";
import tls from "node:tls";

const [pem, address, source] = process.argv.slice(2);
const identity = { key: fs.readFileSync(pem), cert: fs.readFileSync(pem) };

/** @type {Record<string, string>} */
const types = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".webmanifest": "application/manifest+json",
};
/** If the folder has it, it is served once in place of the index, as by a cache. */
let staleIndex = "stale.html";

/** @type {import("node:http").RequestListener} */
function serveFile(request, response) {
  const [wanted] = (request.url ?? "").split("?");
  let name = wanted.endsWith("/") ? "index.html" : path.basename(wanted);
  if (name === "index.html" && fs.existsSync(path.join(source, staleIndex))) [name, staleIndex] = [staleIndex, name];
  const isThere = fs.existsSync(path.join(source, name));
  fs.readFile(path.join(source, isThere ? name : "404.html"), (_, bytes) => {
    const type = types[isThere ? path.extname(name) : ".html"] ?? "application/octet-stream";
    response.writeHead(isThere ? 200 : 404, { "Content-Type": type });
    response.end(bytes);
  });
}

/** @param {tls.TLSSocket} outside */
function forward(outside) {
  const inside = net.connect({ host: "127.0.0.1", port: Number(source), noDelay: true });
  outside.setNoDelay();
  outside.on("error", () => inside.destroy()).pipe(inside);
  inside.on("error", () => outside.destroy()).pipe(outside);
}

const server = /^\d+$/.test(source) ? tls.createServer(identity, forward) : https.createServer(identity, serveFile);
server.listen(443, address, () => console.log(JSON.stringify({ event: "listening" })));
