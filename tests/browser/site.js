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
const types = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };

/** @type {import("node:http").RequestListener} */
function serveFile(request, response) {
  const name = request.url?.endsWith("/") ? "index.html" : path.basename(request.url ?? "");
  fs.readFile(path.join(source, name), (error, bytes) => {
    response.writeHead(error ? 404 : 200, { "Content-Type": types[path.extname(name)] ?? "application/octet-stream" });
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
