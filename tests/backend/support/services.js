// Stand-ins, on loopback, for the services that the server calls.
import { execFileSync } from "node:child_process";
import { generateKeyPairSync, randomBytes, sign } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { encode, soon } from "../../server/support/backend.js";
import { newFolder } from "../../server/support/program.js";

export function newKey(alg, kid, modulusLength = 2048) {
  const { publicKey, privateKey } = alg === "RS256" ? generateKeyPairSync("rsa", { modulusLength }) : generateKeyPairSync("ec", { namedCurve: "P-256" });
  const issue = (claims, header) => {
    const signed = `${encode({ alg, kid, typ: "JWT", ...header })}.${encode({ exp: soon(), ...claims })}`;
    return `${signed}.${sign("sha256", Buffer.from(signed), { key: privateKey, dsaEncoding: "ieee-p1363" }).toString("base64url")}`;
  };
  return { jwk: { ...publicKey.export({ format: "jwk" }), kid, alg, use: "sig" }, issue };
}

export const jwks = (...keys) => JSON.stringify({ keys: keys.map(({ jwk }) => jwk) });
export const parties = { iss: "https://login.example", aud: "game" };
export const partyFlags = ["--jwt-issuer", parties.iss, "--jwt-audience", parties.aud];

export const newWebhookSecret = (bytes = 32) => `whsec_${randomBytes(bytes).toString("base64")}`;

/** It signs itself, so `file` is also its authority. `name` is as in `IP:127.0.0.1`. */
export function newCertificate(name) {
  const [file, keyFile] = ["cert.pem", "key.pem"].map((one) => join(newFolder(), one));
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=stand-in".split(" ");
  execFileSync("openssl", [...request, "-addext", `subjectAltName=${name}`, "-out", file, "-keyout", keyFile], { stdio: "pipe" });
  return { file, cert: readFileSync(file), key: readFileSync(keyFile) };
}

export const reply = (status, body = "", headers = {}) => (response) => response.writeHead(status, headers).end(body);
export const silence = () => {};
export const noHttp = (response) => response.socket.end("\x1b[2Jno HTTP\r\n\r\n");

/** It notes each request in `requests`, and leaves the response to `answer`, which may be replaced. */
export async function standIn(answer, certificate) {
  const service = { answer, requests: [] };
  const server = (certificate ? https : http).createServer(certificate ?? {}, async (request, response) => {
    const body = await text(request).catch(() => undefined);
    if (body === undefined) return;
    service.requests.push({ method: request.method, path: request.url, headers: request.headers, body });
    service.answer(response);
  });
  server.on("connection", (socket) => socket.unref());
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  service.url = `${certificate ? "https" : "http"}://127.0.0.1:${server.address().port}`;
  service.close = () => server.close().closeAllConnections();
  return service;
}

/** The sum of a series over the nodes. `name` has its labels, as `/metrics` writes them. */
export async function metric(name, ...nodes) {
  let sum = 0;
  for (const node of new Set(nodes)) {
    const lines = (await (await node.get("/metrics")).text()).split("\n");
    sum += Number(lines.find((line) => line.startsWith(`${name} `)).slice(name.length));
  }
  return sum;
}
