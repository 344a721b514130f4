// Follows docs/shipping.md. With no Docker engine, Compose only reads its file, and buildah runs what that says.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { get } from "node:https";
import { dirname, join } from "node:path";
import { after, before, test } from "node:test";
import { jwks, newCertificate, newKey, reply, standIn } from "../backend/support/services.js";
import { freePort } from "../cluster/support/cluster.js";
import { must } from "../package/support/projects.js";
import { Peer } from "../server/support/peer.js";
import { cleanEnv, eventually, gridstep, listen, newFile, newFolder, root } from "../server/support/program.js";

const page = readFileSync(join(root, "docs/shipping.md"), "utf8");
const blocksOf = (language) => [...page.matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, "gm"))].map(([, text]) => text.trim());
const [buildImage, makeGame, addSettings, composeUp, report, deploy, backUp, ...unfollowed] = blocksOf("sh");

const storage = ["--root", join(root, "build/image/storage"), "--runroot", join(root, "build/image/run"), "--storage-driver", "vfs"];
const buildah = (...args) => must("buildah", [...storage, ...args]).trim();
const home = newFolder();
const shell = (script) => must("/bin/sh", ["-ec", script], { cwd: home, env: { CLONE: root, PATH: `${dirname(gridstep)}:${process.env.PATH}` } });
const key = newKey("RS256", "first");
const settings = Object.fromEntries(blocksOf("ini")[0].split("\n").map((line) => line.split("=")));
const auth = key.issue({ iss: settings.JWT_ISSUER, aud: settings.JWT_AUDIENCE, sub: "ann" });

let image, container, runFlags, port, receiver, server, proxy, trust;
const inContainer = (command) => ["run", "--isolation", "chroot", ...runFlags, container, "--", ...command];

function descendantNamed(name, pid) {
  if (readFileSync(`/proc/${pid}/comm`, "utf8").trim() === name) return Number(pid);
  const children = must("/bin/sh", ["-c", `cat /proc/${pid}/task/*/children`]).split(" ").filter(Boolean);
  return children.map((child) => descendantNamed(name, child)).find(Boolean);
}

async function startContainer() {
  const runner = await listen([...storage, ...inContainer([...image.Entrypoint, ...image.Cmd])], "buildah");
  const pid = descendantNamed("gridstep", runner.pid);
  // Signal 0 leaves buildah alone, which ends with the program's exit code.
  server = { ...runner, pid, stop: (signal) => (process.kill(pid, signal), (server = undefined), runner.stop(0)) };
}

async function startCaddy(domain) {
  const folder = newFolder();
  const local = "{\nadmin off\nauto_https disable_redirects\nskip_install_trust\nlocal_certs\ndefault_bind 127.0.0.1\n}\n";
  const config = newFile(local + readFileSync(join(home, "Caddyfile"), "utf8").replace("gridstep:8080", `127.0.0.1:${port}`), "Caddyfile");
  const child = spawn("caddy", ["run", "--config", config], { env: { PATH: cleanEnv.PATH, HOME: folder, DOMAIN: domain } });
  proxy = { url: `https://${domain}`, stop: () => (child.kill(), once(child, "close")) };
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  await eventually(() => (assert.equal(child.exitCode, null, log), /certificate obtained successfully/.test(log)));
  trust = { ca: readFileSync(join(folder, ".local/share/caddy/pki/authorities/local/root.crt")), family: 4 };
}

async function publicStatusOf(path, headers) {
  const [response] = await once(get(proxy.url + path, { ...trust, headers }), "response");
  return response.resume().statusCode;
}

const enter = (message) => Peer.enter(proxy, message, { ...trust, origin: proxy.url });

before(async () => {
  assert.deepEqual([buildImage, composeUp, unfollowed], ['docker build -t gridstep "$CLONE"', "docker compose up --detach --wait", []]);
  must(join(root, "tests/image/build"), []);
  image = JSON.parse(buildah("inspect", "--type", "image", "gridstep")).Docker.config;

  assert.match(shell(makeGame), /PASS coins/);
  shell(addSettings);
  const certificate = newCertificate("IP:127.0.0.1");
  const login = await standIn(reply(200, jwks(key)), certificate);
  receiver = await listen([join(root, "docs/examples/receiver.js"), join(home, "secrets/webhook"), "0"], process.execPath);
  const own = { ...settings, DOMAIN: `localhost:${await freePort()}`, JWKS_URL: login.url, WEBHOOK_URL: receiver.url };
  writeFileSync(join(home, ".env"), Object.entries(own).map((pair) => `${pair.join("=")}\n`).join(""));

  const { services, secrets } = JSON.parse(shell("docker-compose config --format json"));
  const { environment, volumes } = services.gridstep;
  assert.deepEqual(volumes.filter(({ type }) => type === "volume").map(({ target }) => target), Object.keys(image.Volumes));
  // The container shares this machine's network, so it stays on loopback.
  port = await freePort();
  const variables = { ...environment, GRIDSTEP_HOST: "127.0.0.1", GRIDSTEP_PORT: port };
  const mounts = [
    ...volumes.filter(({ type }) => type === "bind").map(({ source, target }) => [source, target]),
    ...services.gridstep.secrets.map(({ source }) => [secrets[source].file, `/run/secrets/${source}`]),
    [certificate.file, "/etc/ssl/certs/ca-certificates.crt"],
  ];
  runFlags = [...Object.entries(variables).map((pair) => `--env=${pair.join("=")}`), ...mounts.map((pair) => `--volume=${pair.join(":")}:ro`)];
  container = buildah("from", "--pull-never", services.gridstep.image);
  await startContainer();
  await startCaddy(services.caddy.environment.DOMAIN);
});

after(async () => {
  await Promise.all([server?.stop("SIGKILL"), proxy?.stop(), receiver?.stop()]);
  if (container) buildah("rm", container);
});

const exec = (line) => buildah(...inContainer(/^docker compose exec gridstep (.*)$/.exec(line)[1].split(" ")));
const checkHealth = () => buildah(...inContainer(image.Healthcheck.Test.slice(1).map((part) => part.replace("8080", port))));

test("the image is small, has the engine and the notices, and runs as a plain user", async () => {
  const files = buildah("mount", container);
  assert.ok(parseInt(must("du", ["-sm", files])) < 50);
  assert.ok(!existsSync(join(files, "bin/sh")));
  for (const name of ["gridstep", "libcurl4", "libssl3", "libc6"]) assert.ok(existsSync(join(files, "usr/share/doc", name, "copyright")), name);
  assert.match(readFileSync(join(files, "etc/ssl/certs/ca-certificates.crt"), "utf8"), /BEGIN CERTIFICATE/);

  assert.match(readFileSync(`/proc/${server.pid}/status`, "utf8"), /^Uid:\t10001\t10001\t/m);
  assert.ok(image.Env.includes("GRIDSTEP_HOST=0.0.0.0"));
  assert.equal(checkHealth(), "ready");
  assert.ok(WebAssembly.validate(await (await server.get("/engine/engine.wasm")).arrayBuffer()));
});

test("the public gets the page over TLS, and neither the admin routes nor the metrics", async () => {
  const headers = { Authorization: `Bearer ${readFileSync(join(home, "secrets/admin-key"), "utf8").trim()}` };
  const paths = ["/admin/sessions", "/admin/", "/metrics"];
  assert.deepEqual(await Promise.all(["/", ...paths].map((path) => publicStatusOf(path, headers))), [200, 403, 403, 403]);
  for (const path of paths) assert.equal((await server.get(path, { headers })).status, 200);
});

test("a player of the login service wins a level, the backend hears of it, and the report counts it", async () => {
  await server.logs(/fetched https:\S+; it has 1 keys/);
  await (await Peer.connect(proxy, trust)).refused({ type: "create", game: "coins", level: "1" }, "bad_token", /there is none/);
  const ann = await enter({ type: "create", game: "coins", level: "1", auth });
  const [x, y] = ann.joined.snapshot.pieces.find(({ piece }) => piece === "coin").at;
  for (const dir of [...Array(x).fill("right"), ...Array(y).fill("down")]) {
    ann.input({ kind: "move", dir });
    await ann.until(() => ann.statuses().some(([, , seq, status]) => seq === ann.seq && status === "applied"));
  }
  assert.equal((await ann.expect("ended")).result.reason, "won");
  await eventually(() => receiver.printed().endsWith('coins ended, won by ["ann"]\n'));
  assert.match(exec(report), /^coins: 1 attempt, 1 player\n\n.*\n1 +1 +1 +100\.0%/);
});

test("a changed game is deployed, and a backup is taken, while it runs", async () => {
  const file = join(home, "coins/game.lua");
  writeFileSync(file, readFileSync(file, "utf8").replace("Pick up the coins", "Gather the coins"));
  process.kill(server.pid, `SIG${/^docker compose kill --signal (\w+) gridstep$/.exec(deploy)[1]}`);
  await eventually(async () => /Gather the coins/.test(await (await server.get("/games")).text()));
  exec(backUp);
  assert.match(exec(`${report} --data backup-1`), /^coins: 1 attempt/);
});

test("SIGTERM stops it cleanly, and its volume brings a session back", async () => {
  const ann = await enter({ type: "create", game: "coins", level: "2", auth });
  assert.equal(await server.stop("SIGTERM"), 0);
  assert.equal((await ann.untilClosed()).code, 1012);
  assert.throws(checkHealth, /Failed to connect/);

  await startContainer();
  const back = await enter({ type: "join", session: ann.joined.session, token: ann.joined.token });
  assert.equal(back.joined.snapshot.hash, ann.joined.snapshot.hash);
  await back.resign();
  await eventually(() => receiver.printed().endsWith('won by ["ann"]\ncoins ended, won by []\n'));
});
