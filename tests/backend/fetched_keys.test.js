// --jwks-url
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { freePort } from "../cluster/support/cluster.js";
import { Peer } from "../server/support/peer.js";
import { eventually, listen, newFile, newFolder, run } from "../server/support/program.js";
import { jwks, metric, newCertificate, newKey, noHttp, parties, partyFlags, reply, silence, standIn } from "./support/services.js";

const [first, second, third] = ["k1", "k2", "k3"].map((kid) => newKey("ES256", kid));
const enter = (server, key) => Peer.create(server, { auth: key.issue(parties) });
const lacks = async (server, key) => (await Peer.connect(server)).refused({ type: "create", game: "match3", auth: key.issue(parties) }, "bad_token", /no ES256 key "k\d"; if the key is new/);
const briefly = { "Cache-Control": "public, Max-Age=1" };

async function start(t, url, { data = newFolder(), env } = {}) {
  const server = await listen(["serve", "--port", "0", "--data", data, "--jwks-url", url, ...partyFlags], undefined, env);
  t.after(() => server.stop());
  await server.logs(/fetched|can't get keys/);
  return server;
}

// Most of them wait for the server's timers.
test("fetched keys", { concurrency: true, timeout: 180_000 }, async (all) => {
  const cases = [];
  const each = (name, body) => cases.push(all.test(name, body));

  each("they are fetched at the start, and for an unknown key once a minute", async (t) => {
    const service = await standIn(reply(200, `\uFEFF${jwks(first)}\r\n`, { "Cache-Control": "no-cache" }));
    const server = await start(t, ` ${service.url}/keys?apikey=hush `);
    await enter(server, first);
    assert.deepEqual(service.requests.map(({ method, path }) => [method, path]), [["GET", "/keys?apikey=hush"]]);

    service.answer = reply(200, jwks(second, newKey("RS256", "weak", 1024)));
    await lacks(server, second);
    await server.logs(/\/keys: the key "weak" is skipped/);
    await enter(server, second);

    service.answer = reply(200, jwks(third));
    for (let times = 0; times < 10; times++) await Promise.all([lacks(server, first), lacks(server, third), sleep(100)]);
    assert.equal(service.requests.length, 2);
    assert.equal(await metric('gridstep_key_fetches_total{outcome="fetched"}', server), 2);
    assert.doesNotMatch(server.log(), /hush/);
  });

  for (const [name, headers] of Object.entries({
    "max-age": briefly,
    "max-age less Age": { "Cache-Control": "max-age=86400", Age: "86399" },
    Expires: { Date: "Mon, 04 Jan 2027 10:00:00 GMT", Expires: "Mon, 04 Jan 2027 10:00:01 GMT" },
  })) {
    each(`they are fetched again as ${name} says`, async (t) => {
      const service = await standIn(reply(200, jwks(first), headers));
      const server = await start(t, service.url);
      service.answer = reply(200, jwks(second, third), { "Cache-Control": "max-age=3600", Expires: "0" });
      await server.logs(/it has 2 keys/);
      await enter(server, second);
      assert.doesNotMatch(server.log(), /can't get keys/);
    });
  }

  for (const [name, answer, cause] of [
    ["an error", reply(500, jwks(second)), /the status 500/],
    ["a redirect", reply(302, "", { Location: "/elsewhere" }), /redirects aren't followed/],
    ["a web page", reply(200, "<html>"), /JSON/],
    ["other JSON", reply(200, '{"jwks_uri":"/elsewhere"}'), /not a JWKS/],
    ["too long an answer", reply(200, jwks(second).padEnd(2 ** 20)), /longer than the limit of 262144 bytes/],
    ["half an answer", (response) => response.writeHead(200, { "Content-Length": 9999 }).write(jwks(second), () => response.destroy()), /remaining/],
    ["no HTTP", noHttp, /HTTP/],
    ["silence", silence, /timed out/],
  ]) {
    each(`the last good keys stay after ${name}`, async (t) => {
      const service = await standIn(reply(200, jwks(first), briefly));
      const server = await start(t, service.url);
      service.answer = answer;
      await server.logs(new RegExp(`can't get keys from .*${cause.source}.*; trying again in 1 s`));
      await enter(server, first);
      await lacks(server, second);
      assert.ok(service.requests.every(({ path }) => path === "/"));
    });
  }

  each("a service that hangs at the start keeps nobody from their seat, or from a file's keys", async (t) => {
    const service = await standIn(reply(200, jwks(first)));
    const data = newFolder();
    const before = await start(t, service.url, { data });
    const { joined } = await enter(before, first);
    await before.stop("SIGTERM");

    const held = [];
    service.answer = (response) => held.push(response);
    const port = await freePort();
    const starting = listen(["serve", "--port", `${port}`, "--data", data, "--jwks-url", service.url, "--jwks-file", newFile(jwks(third)), ...partyFlags]);
    await eventually(() => held.length > 0);
    const readiness = await fetch(`http://127.0.0.1:${port}/readyz`);
    assert.ok(readiness.status === 503 || held[0].destroyed, "it is ready during its first attempt");
    const server = await starting;
    t.after(() => server.stop());
    assert.equal((await server.get("/readyz")).status, 200);
    await Peer.join(server, joined, { token: joined.token });
    await enter(server, third);
    await lacks(server, first);

    service.answer = reply(200, jwks(first));
    held.forEach((response) => response.destroy());
    await server.logs(/it has 1 keys/);
    await enter(server, first);
  });

  each("certificates are checked", async (t) => {
    const [right, wrong] = ["IP:127.0.0.1", "DNS:login.example"].map(newCertificate);
    const [service, impostor] = await Promise.all([right, wrong].map((certificate) => standIn(reply(200, jwks(first)), certificate)));
    assert.match((await start(t, service.url)).log(), /can't get keys .*self.signed certificate/);
    assert.match((await start(t, impostor.url, { env: { SSL_CERT_FILE: wrong.file } })).log(), /can't get keys .*subject name/);
    assert.deepEqual([service.requests, impostor.requests], [[], []]);
    await enter(await start(t, service.url, { env: { SSL_CERT_FILE: right.file } }), first);
  });

  each("several services may be named, and loopback is reached past any proxy", async (t) => {
    const [one, other, proxy] = await Promise.all([first, second, third].map((key) => standIn(reply(200, jwks(key)))));
    const server = await start(t, `${one.url},${other.url.replace("127.0.0.1", "localhost")}`, { env: { http_proxy: proxy.url, no_proxy: "", NO_PROXY: "" } });
    await server.logs(/fetched[^]*fetched/);
    for (const key of [first, second]) await enter(server, key);
    assert.deepEqual(proxy.requests, []);
  });

  await Promise.all(cases);
});

test("a URL must be https, but for loopback, and is never repeated", () => {
  // With --help, a program that took the value would call nobody.
  for (const flag of ["--jwks-url", "--webhook-url"]) {
    for (const [url, cause] of [
      ["login.example/hush", /must begin with https:/],
      ["file:///hush", /must begin with https:/],
      ["http://login.example/hush", /only a loopback address/],
      ["http://127.0.0.1.example/hush", /only a loopback address/],
      ["http://localhost:hush@login.example", /only a loopback address/],
      ["https://login.example:hush", /is not a URL: Port/],
      ["https://login.example/hush hush", /is not a URL/],
    ]) {
      const { status, stderr } = run(["serve", flag, url, "--help"]);
      assert.equal(status, 2, url);
      assert.match(stderr, new RegExp(`${flag}: .*${cause.source}`));
      assert.doesNotMatch(stderr, /hush/);
    }
    for (const url of ["HTTPS://login.example", "http://[::1]:1", "http://127.8.0.1:1", "http://LocalHost:1/a?b"]) {
      assert.equal(run(["serve", flag, url, "--help"]).status, 0, url);
    }
  }
});

test("settings that would let other projects' tokens in stop the start", async () => {
  const { url } = await standIn(silence);
  const refusal = (...flags) => run(["serve", "--port", "0", "--data", newFolder(), "--jwks-url", url, ...flags]).stderr;
  assert.match(refusal(), /--jwks-url needs both --jwt-issuer and --jwt-audience/);
  assert.match(refusal(...partyFlags, "--watch"), /--watch lets any client/);
});
