// Every request is checked with the package of the Standard Webhooks specification.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { beforeEach, test } from "node:test";
import { Webhook } from "standardwebhooks";
import { deployed } from "../cluster/support/deployments.js";
import { Backend, as, backendFlags, claimsOf, idsOf } from "../server/support/backend.js";
import { Peer, hit, small } from "../server/support/peer.js";
import { eventually, listen, newFile, newFolder, run, startServer } from "../server/support/program.js";
import { metric, newWebhookSecret, noHttp, reply, silence, standIn } from "./support/services.js";

const secret = newWebhookSecret();
const secretFlags = ["--webhook-secret-file", newFile(`${secret}\n`, "secret")];
const receiver = await standIn();
const flags = ["--webhook-url", `${receiver.url}/hooks?key=hush`, ...secretFlags];
beforeEach(() => Object.assign(receiver, { answer: reply(204), requests: [] }));

function eventsOf({ requests }, type = "session.ended", key = secret) {
  const events = requests.map(({ body, headers }) => ({ ...new Webhook(key).verify(body, headers), id: headers["webhook-id"] }));
  return events.filter((event) => event.type === type);
}
const sessionsOf = (service) => eventsOf(service).map(({ data }) => data.session);
const comes = (session, service = receiver) => eventually(() => sessionsOf(service).includes(session));
const ofResults = (series, ...nodes) => metric(`gridstep_webhook_${series}{type="session.ended"}`, ...nodes);
const delivered = (...nodes) => metric('gridstep_webhook_attempts_total{outcome="delivered",type="session.ended"}', ...nodes);

async function endOne(backend, fields) {
  const { session } = await backend.ask("POST /admin/sessions", { game: "match3", ...fields });
  await backend.ask(`POST /admin/sessions/${session}/end`);
  return session;
}

async function start(t, more, data) {
  const server = await startServer({ data, flags: [...backendFlags, ...more] });
  t.after(() => server.stop());
  return { ...server, backend: new Backend(server) };
}

deployed("both feeds are posted, signed, once and in order, without practice", async ({ a, b, backend }) => {
  await (await Peer.create(a, as("ann"))).resign();
  const duel = await backend.ask("POST /admin/sessions", { game: "match3", config: small, clock: "correspondence", players: ["änn \"😀\"", "bob"] });
  (await Peer.join(a, duel, as("änn \"😀\""))).input(hit);
  await Promise.all(Array.from({ length: 20 }, (_, n) => endOne(new Backend(n % 2 ? a : b), { tags: { n: `${n}` } })));
  await eventually(() => receiver.requests.length >= 22);

  const [results, turns] = [eventsOf(receiver), eventsOf(receiver, "turn.started")];
  assert.deepEqual(results.map(({ data }) => data), await backend.results({}));
  assert.deepEqual(turns.map(({ data }) => data), (await backend.ask("GET /admin/turns")).turns);
  assert.deepEqual([results.length, turns.length, new Set([...results, ...turns].map(({ id }) => id)).size], [20, 2, 22]);
  assert.equal(claimsOf(results[0].data.signed_result).aud, "gridstep-result");
  assert.ok(results.every(({ timestamp, data }) => timestamp === data.ended_at));
  assert.ok(Math.abs(Date.parse(turns[1].data.deadline) - Date.parse(turns[1].timestamp) - 86_400_000) < 1000);

  const [{ method, path, headers, body }] = receiver.requests;
  assert.deepEqual([method, path, headers["content-type"], Object.keys(JSON.parse(body))], ["POST", "/hooks?key=hush", "application/json", ["type", "timestamp", "data"]]);
  assert.throws(() => new Webhook(newWebhookSecret()).verify(body, headers), /signature/);
  await eventually(async () => (await delivered(a, b)) === 20 && (await ofResults("pending", a, b)) === 0);
}, { flags });

deployed("what waits is measured, outlasts a crash, and loses what is erased", async ({ a, b, backend, restart }) => {
  receiver.answer = reply(500);
  const shared = await endOne(backend, { players: ["ann", "bob"] });
  const [erased, last] = [await endOne(backend, { players: ["ann"] }), await endOne(backend)];
  await eventually(async () => (await ofResults("pending", a, b)) === 3 && (await ofResults("lag_seconds", a, b)) > 0);
  await comes(shared);
  await eventually(() => /can't deliver the webhook session.ended: the answer has the status 500/.test(a.log() + b.log()));
  assert.doesNotMatch(a.log() + b.log(), new RegExp(`hush|whsec_|\\bann\\b`));
  await backend.erase("ann");

  const failed = eventsOf(receiver);
  await restart(undefined, () => Object.assign(receiver, { answer: reply(200), requests: [] }));
  await comes(last);
  assert.ok(failed.every(({ id }) => id === eventsOf(receiver)[0].id));
  assert.deepEqual(sessionsOf(receiver), [shared, last], `and not ${erased}`);
  assert.deepEqual([failed[0].data.players, eventsOf(receiver)[0].data.players], [["ann", "bob"], [null, "bob"]]);
  await eventually(async () => (await ofResults("lag_seconds", a, b)) === 0);
}, { flags });

deployed("when the sender dies during a call, that event alone comes again", async ({ a, b, backend, restart }) => {
  const done = await endOne(backend);
  await comes(done);
  receiver.answer = silence;
  const [cut, next] = [await endOne(backend), await endOne(backend)];
  await comes(cut);
  receiver.answer = reply(204);
  if (a === b) await restart();
  else await ((await delivered(a)) > 0 ? a : b).stop();
  await comes(next);
  assert.deepEqual(sessionsOf(receiver), [done, cut, cut, next]);
  assert.equal(eventsOf(receiver)[1].id, eventsOf(receiver)[2].id);
}, { flags });

deployed("a store's history isn't posted, but what ends while webhooks are off is", async ({ a, b, backend, store, restart }, t) => {
  const endUnposted = async () => {
    const server = await listen(["serve", "--port", "0", ...store.flags, ...backendFlags]);
    t.after(() => server.stop());
    return endOne(new Backend(server)).finally(() => server.stop("SIGTERM"));
  };
  await restart(undefined, async () => {
    store.execute("DELETE FROM webhooks");
    await endUnposted();
    // PostgreSQL numbers results only when they are read, 2,000 at a time.
    if (a !== b) store.execute("INSERT INTO results (session, ended, tick, result) SELECT -n, 0, 0, '{}' FROM generate_series(1, 4500) n");
  });
  const expected = [await endOne(backend)];
  await comes(expected[0]);
  await eventually(async () => (await delivered(a, b)) === 1 && (await ofResults("pending", a, b)) === 0);
  await restart(undefined, async () => expected.push(await endUnposted()));
  await comes(expected[1]);
  assert.deepEqual([...new Set(sessionsOf(receiver))], expected);
}, { flags });

test("a restored store goes on from its backup, and gives no id to two events", async (t) => {
  receiver.answer = reply(503);
  const server = await start(t, flags);
  const old = await endOne(server.backend);
  const copy = join(newFolder(), "copy");
  assert.equal(run(["backup", copy, "--data", server.data]).status, 0);
  receiver.answer = reply(204);
  await comes(await endOne(server.backend));
  await server.stop();
  const before = eventsOf(receiver).slice(-2);

  receiver.requests = [];
  const fresh = await endOne((await start(t, flags, copy)).backend);
  await comes(fresh);
  assert.deepEqual(sessionsOf(receiver), [old, fresh]);
  assert.deepEqual(eventsOf(receiver).map(({ id }, n) => id === before[n].id), [true, false]);
});

test("a receiver that misbehaves", { concurrency: true, timeout: 180_000 }, async (all) => {
  const cases = [];
  const each = (name, answer, body) =>
    cases.push(all.test(name, async (t) => {
      const service = await standIn(answer);
      const server = await start(t, ["--webhook-url", service.url, ...secretFlags, "--workers", "1", "--threads", "1"]);
      await body(server, service, await endOne(server.backend));
    }));

  each("is tried again, with growing waits and a fresh signature", reply(307, "", { Location: "/elsewhere" }), async (server, service, session) => {
    await server.logs(/307, and redirects aren't followed; trying again in 1 s\n.*in 2 s\n.*in 4 s\n/);
    assert.deepEqual(service.requests.slice(0, 3).map(({ path }) => path), ["/", "/", "/"]);
    assert.deepEqual(sessionsOf(service).slice(0, 3), [session, session, session]);
    assert.ok(service.requests[2].headers["webhook-timestamp"] - service.requests[0].headers["webhook-timestamp"] >= 3);
  });
  each("may ask for a longer wait", reply(429, "", { "Retry-After": "90" }), (server) => server.logs(/429; trying again in 90 s/));
  each("can't write into the log", noHttp, async (server) => {
    await server.logs(/can't deliver/);
    assert.ok(!server.log().includes("\x1b"));
  });
  each("may be gone for a while", reply(204), async (server, service, session) => {
    await comes(session, service);
    service.close();
    await endOne(server.backend);
    await server.logs(/can't deliver .*connect/);
  });
  each("has accepted an event once it says 200, whatever follows", reply(200, "x".repeat(2 ** 22)), async (server, service, session) => {
    const next = await endOne(server.backend);
    await comes(next, service);
    assert.deepEqual(sessionsOf(service), [session, next]);
  });
  each("holds up no game, no worker and no shutdown by its silence", silence, async (server, service, session) => {
    await comes(session, service);
    const peer = await Peer.create(server, { config: small, ...as("ann") });
    peer.input(hit);
    await peer.step();
    assert.deepEqual(idsOf(await server.backend.results({})), [session]);
    assert.match(await server.backend.recording({ session }), /"type":"end"/);
    assert.equal(await server.stop("SIGTERM"), 0);
    assert.doesNotMatch(server.log(), /timed out/);
  });
  await Promise.all(cases);
});

test("a secret means the same however it is saved, and two sign together", async (t) => {
  const [short, odd, hex] = [newWebhookSecret(24), newWebhookSecret(64), randomBytes(32).toString("hex")];
  const saved = [`\uFEFF${secret} \r\n\r\n`, short.replace("whsec_", ""), odd.replaceAll("=", ""), `${hex}\n`];
  const server = await start(t, ["--webhook-url", receiver.url, ...saved.flatMap((text) => ["--webhook-secret-file", newFile(text)])]);
  await comes(await endOne(server.backend));
  for (const key of [secret, short, odd, hex]) assert.equal(eventsOf(receiver, "session.ended", key).length, 1);
});

test("a wrong setting stops the start, with the cause and without the secret", () => {
  const withSecret = (text) => ["--webhook-url", receiver.url, "--webhook-secret-file", newFile(text, "secret.txt")];
  for (const [wrong, cause] of [
    [["--webhook-url", receiver.url], /--webhook-url needs --webhook-secret-file/],
    [secretFlags, /--webhook-secret-file needs --webhook-url/],
    [withSecret(""), /secret\.txt must be the base64 of at least 24 bytes/],
    [withSecret(newWebhookSecret(23)), /at least 24 bytes/],
    [withSecret("hush, this phrase is long enough but not base64"), /must be base64/],
    [withSecret(`"${secret}"`), /must be base64/],
    [withSecret(`${secret}\n${secret}`), /must be one line/],
    [withSecret(Buffer.from(`\uFEFF${secret}`, "utf16le")), /UTF-16/],
  ]) {
    const { status, stderr } = run(["serve", "--port", "0", "--data", newFolder(), ...wrong]);
    assert.equal(status, 2);
    assert.match(stderr, cause);
    assert.ok(!stderr.includes("hush") && !stderr.includes(secret.slice(6)));
  }
});
