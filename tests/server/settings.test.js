// Flags, variables, the flag file and the secret file: each means what its writer meant, or is refused.
import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Peer } from "./support/peer.js";
import { gridstep, listen, newFile, newFolder, run } from "./support/program.js";

// A value that is misread may send the data to the default folder.
process.chdir(newFolder());

const flagFile = (text) => newFile(text, "gridstep.conf");
const anywhere = () => ["--port", "0", "--data", newFolder()];

async function withServer(flags, env, look) {
  const server = await listen(["serve", ...flags], gridstep, env);
  try {
    await look(server);
  } finally {
    await server.stop();
  }
}

/** Fails at once if the server starts instead. */
const refused = (flags, env, cause) =>
  assert.rejects(withServer(flags, env, () => {}), ({ message }) => {
    assert.match(message, /^exited with 2: /);
    assert.match(message, cause);
    return true;
  }, `it started with ${JSON.stringify([flags, env])}`);

const refusedFile = (text, cause) => refused([...anywhere(), "--config", flagFile(text)], {}, cause);

function wrongCall(args, cause) {
  const { status, stderr } = run(args);
  assert.equal(status, 2, args.join(" "));
  assert.match(stderr, cause);
}

async function allows(server, origin) {
  const reply = await server.get("/games", { headers: { Origin: origin } });
  await reply.text();
  return reply.headers.get("access-control-allow-origin") === origin;
}

async function hasMessageLimit(server, bytes) {
  const peer = await Peer.connect(server);
  await peer.refused("x".repeat(bytes + 1), "bad_message", new RegExp(`limit of ${bytes}\\b`));
}

async function warningsOf(flags, env = {}) {
  const server = await listen(["serve", ...anywhere(), "--log-format", "json", ...flags], gridstep, env);
  await server.get("/healthz");
  await server.stop("SIGTERM");
  const lines = server.log().split("\n").filter(Boolean).map((line) => JSON.parse(line));
  return lines.filter(({ level }) => level === "warning").map(({ message }) => message).join("\n");
}

test("a flag outranks its variable, and that outranks the file", { timeout: 60_000 }, async (t) => {
  const file = newFile(
    `\uFEFFport = 0\r\n# Limits\r\ndata = "${newFolder()}"\r\nmax-message-bytes = 100\r\nmax-json-depth = 2\r\n` +
      'max-board-cells = 9\r\nallow-origin = ["https://a.example", "https://b.example"]\r\n',
    "gridstep.conf",
  );
  const env = { GRIDSTEP_CONFIG: file, GRIDSTEP_MAX_MESSAGE_BYTES: "200", GRIDSTEP_MAX_JSON_DEPTH: "3" };
  const server = await listen(["serve", "--max-message-bytes", "300"], gridstep, env);
  t.after(() => server.stop());
  const peer = await Peer.connect(server, { origin: "https://b.example" });
  await peer.refused("x".repeat(301), "bad_message", /limit of 300/);
  await peer.refused("[[[[", "bad_message", /limit of 3/);
  await peer.refused({ type: "create", game: "match3" }, "bad_config", /limit on board size is 9/);
});

test("an empty value turns nothing off, from any source", async () => {
  for (const name of ["jwt-secret-file", "store", "data", "config", "sync"]) {
    const others = name === "data" ? ["--port", "0"] : anywhere();
    const variable = `GRIDSTEP_${name.toUpperCase().replaceAll("-", "_")}`;
    await refused([...others, `--${name}`, ""], {}, new RegExp(`--${name}: can't be empty`));
    await refused([`--${name}=`, ...others], {}, new RegExp(`--${name}: can't be empty`));
    await refused([`--${name}`, "--threads=1", ...others], {}, new RegExp(`--${name}: has no value.*--threads`));
    await refused(others, { [variable]: "" }, new RegExp(`${variable}: can't be empty`));
    for (const value of name === "config" ? [] : ['""', "", "# later"]) {
      await refused([...others, "--config", flagFile(`${name} = ${value}`)], {}, new RegExp(`line 1: ${name}: can't be empty`));
    }
  }
  await refusedFile("jwt-secret-file = []", /line 1: jwt-secret-file: takes one value/);
});

test("every flag of every command that takes a value refuses an empty one", () => {
  const commands = [...run(["--help"]).stdout.split("Subcommands:")[1].matchAll(/^ {2}(\w+)/gm)].map(([, name]) => name);
  let checked = 0;
  for (const command of commands) {
    for (const [, flag] of run([command, "--help"]).stdout.matchAll(/^ {2}(?:-\w,)?(--[\w-]+) \[?[A-Z]+\b/gm)) {
      if (flag === "--seed" || flag === "--allow-origin") continue;
      // With --help, a program that took the value would still end.
      wrongCall([command, flag, "", "--help"], new RegExp(`${flag}: can't be empty`));
      checked++;
    }
  }
  assert.ok(checked > 70, `only ${checked} flags were found`);
  wrongCall(["verify", ""], /PATH: can't be empty/);
  wrongCall(["new", ""], /NAME: can't be empty/);
  assert.equal(run(["simulate", "match3", "--sessions", "1", "--seed", ""]).status, 0);
});

test("an empty variable gives way to the file, and a harmless one to the default", async () => {
  const data = newFolder();
  const env = { GRIDSTEP_DATA: "", GRIDSTEP_ALLOW_ORIGIN: "", GRIDSTEP_MAX_SESSIONS: "" };
  await withServer(["--port", "0", "--config", flagFile(`data = ${data}`)], env, async (server) => {
    assert.ok(existsSync(join(data, "sessions.sqlite")));
    assert.equal(await allows(server, "https://game.example"), false);
  });
  assert.match(await warningsOf([], env), /GRIDSTEP_MAX_SESSIONS is ignored: it is empty/);
});

test("an age needs a number and a unit", async () => {
  for (const age of ["30", "d", "1.5d", "-1d", "30D", "30days", "1h30m"]) {
    await refused([...anywhere(), `--retention=${age}`], {}, /--retention: must be .* with a unit .* such as 30d/);
  }
  await refused([...anywhere(), "--retention", "999999999999999d"], {}, /too many digits/);
  await refused(anywhere(), { GRIDSTEP_RETENTION: "30" }, /GRIDSTEP_RETENTION: .* unit/);
  await refusedFile("\nretention = 30", /line 2: retention: .* unit/);
  for (const age of ["0", "0d", "09d", "30 d", "12h"]) {
    await withServer([...anywhere(), "--retention", age], {}, async (server) => {
      assert.equal((await server.get("/readyz")).status, 200);
    });
  }
});

test("a number is never octal, cut or not a number", async () => {
  for (const [text, sessions] of [["010", 10], ["08", 8], ["+3", 3], ["1_2", 12], ["0x10", 16]]) {
    const out = newFolder();
    run(["simulate", "match3", "--max-ticks", "10", "--sessions", text, "--out", out]);
    assert.equal(readdirSync(out).length, sessions, text);
  }
  await withServer(anywhere(), { GRIDSTEP_MAX_MESSAGE_BYTES: "0100" }, (server) => hasMessageLimit(server, 100));
  await withServer([...anywhere(), "--max-line-bytes", "09"], {}, async (server) => {
    assert.equal((await server.get("/readyz")).status, 200);
  });

  const simulate = ["simulate", "match3", "--sessions", "1"];
  wrongCall([...simulate, "--target", "99999999999999999999"], /--target: .* too many digits/);
  wrongCall([...simulate, "--seats", "4294967297"], /--seats/);
  for (const text of ["1e3", "1.5", "1,000", "10k", "--1", "0x", "_1"]) {
    wrongCall([...simulate, `--target=${text}`], /--target: must be a whole number/);
  }
  wrongCall(["load", "--seconds", "nan"], /--seconds: must be a number/);
  wrongCall(["load", "--think", "1", "2x"], /--think: must be a whole number/);
  await refused([...anywhere(), "--advertise", "node1:80800"], {}, /--advertise: .* 1 to 65535/);
});

test("a setting that has no effect says so", async () => {
  const env = { GRIDSTEP_JWT_SECRET: "hunter2", GRIDSTEP_SERVICE_HOST: "10.0.0.1", GRIDSTEP_PORT_80_TCP_PORT: "80" };
  const warnings = await warningsOf(["--advertise", "node1:8080"], env);
  assert.match(warnings, /--advertise is ignored without --store/);
  assert.match(warnings, /GRIDSTEP_JWT_SECRET is ignored: serve has no such flag/);
  assert.doesNotMatch(warnings, /hunter2|GRIDSTEP_SERVICE|GRIDSTEP_PORT/);

  const both = ["--data", newFolder(), "--store", `postgresql:///none?host=${newFolder()}`];
  wrongCall(["sessions", ...both], /warning: --data is ignored with --store/);
  wrongCall(["export", "1", ...both], /warning: --data is ignored with --store/);
  wrongCall(["load", "ftp://127.0.0.1", "--idle", "--think", "1", "2"], /warning: --think is ignored with --idle/);
});

test("any spelling of an origin matches what a browser sends", async () => {
  const spellings = [
    "https://a.example/", "HTTPS://B.Example", "https://c.example:443", "http://d.example:80/", "http://e.example:443",
    "http://f.example:03000", " https://g.example ", "http://[0:0:0:0:0:0:0:1]:81", "http://[2001:DB8:0:0:1:0:0:1]",
    "http://[::ffff:192.0.2.1]", "http://192.0.2.1:8000/", "https://xn--bcher-kva.example", "https://dot.example.",
  ];
  const apps = ["null", "capacitor://localhost", "file://", "app://.", "safari-web-extension://AB-12"];
  await withServer(anywhere(), { GRIDSTEP_ALLOW_ORIGIN: [...spellings, ...apps, "Tauri://LocalHost/"].join() }, async (server) => {
    for (const origin of [...spellings.map((text) => new URL(text).origin), ...apps, "tauri://localhost"]) {
      assert.ok(await allows(server, origin), origin);
    }
    for (const origin of ["http://a.example", "https://a.example:8443", "http://e.example"]) {
      assert.equal(await allows(server, origin), false, origin);
    }
  });
  await withServer([...anywhere(), "--allow-origin", "*"], {}, async (server) => {
    assert.ok(await allows(server, "https://any.example"));
  });
});

test("what no page has as its origin is refused", async () => {
  for (const [origin, cause] of [
    ["game.example", /such as https:/],
    ["localhost:3000", /such as https:/],
    ["wss://game.example", /origin of a page/],
    ["https://game.example/play", /no path/],
    ["https://me@game.example", /no path or user/],
    ["https://*.example", /\* alone/],
    ["https://bücher.example", /xn--/],
    ["https://", /valid host/],
    ["https://game.example:99999", /valid host and port/],
    ["http://127.1", /valid host/],
    ["https://a.example https://b.example", /--allow-origin/],
  ]) {
    await refused([...anywhere(), "--allow-origin", origin], {}, cause);
  }
});

test("a flag file means what TOML means", async () => {
  const folder = newFolder();
  const text = `
"port" = 0 # any
data = "${folder}/caf\\u00E9 #1, \\"new\\""
max-message-bytes = 1_000
allow-origin = [ # the sites
  "https://a.example", # see [1]

  'https://b.example',
  """
https://c.example""",
] # no more
trusted-proxy = []`;
  for (const saved of [text, `\uFEFF${text.replaceAll("\n", "\r\n")}`]) {
    await withServer(["--config", flagFile(saved)], {}, async (server) => {
      assert.deepEqual(readdirSync(folder), ['café #1, "new"']);
      for (const name of "abc") assert.ok(await allows(server, `https://${name}.example`), name);
      await hasMessageLimit(server, 1000);
    });
  }
});

test("a flag file needs no quotes or brackets", async () => {
  const [a, b] = ["https://a.example", "http://[::1]:3000"];
  for (const list of [`${a}, ${b}`, `${a} ${b}`, `[${a}, ${b}]`, `"${a}", "${b}"`, `"${a},${b}"`, `${a}\nallow-origin = ${b}`]) {
    const data = join(newFolder(), "it's=here");
    const text = `; Mine\n[DEFAULT]\n\tport=0# any\ndata = ${data} # here\nretention = 30d\nallow-origin = ${list}\n`;
    await withServer(["--config", flagFile(text)], {}, async (server) => {
      assert.ok(existsSync(data));
      assert.deepEqual([await allows(server, a), await allows(server, b)], [true, true], list);
    });
  }
});

test("a mistake in a flag file is refused with its line", async () => {
  for (const [text, cause] of [
    ["workers = 1\nsync = full\nworkers = 2", /gridstep.conf, line 3: workers: is set twice/],
    ["workers = 1\nworkers = 1", /line 2: workers: is set twice/],
    ["allow-origin = *\nsync = full\nallow-origin = null", /line 3: allow-origin: is set twice/],
    ["# Mine\rworkers = 1\r", /line 1: it ends in a CR alone/],
    [Buffer.from("\uFEFFworkers = 1", "utf16le"), /line 1: it is UTF-16/],
    ["\nprot = 1", /line 2: serve has no flag --prot/],
    ["config = other.conf", /line 1: config: can't be set in the file/],
    ["[serve]\nworkers = 1", /line 1: .* no \[sections\]/],
    ["jwt-secret-file", /line 1: expected a name and a value/],
    ["workers: 1", /line 1: expected a name and a value/],
    ['\nsync = "full\nworkers = 1', /line 2: the closing quote is missing/],
    ['\nsync = "f\\qull"', /line 2: .*escape/],
    ['sync = "full\\u0000"', /line 1: sync: has a line break or a NUL/],
    ["sync = “full”", /line 1: .* typographic quote/],
    ['allow-origin = ["*",\nworkers = 1', /line 1: the list has no \]/],
    ["advertise = [::1]:8080", /line 1: .* needs quotes/],
    ["max-sessions = 50,000", /line 1: max-sessions: takes one value/],
    ["\n\nmax-sessions = 0", /line 3: max-sessions: .* range/],
    ["sync = x", /line 1: sync: x not in/],
    ["trusted-proxy = 10.0.0.0/33", /line 1: trusted-proxy: .* network/],
  ]) {
    await refusedFile(text, cause);
  }
  await refused([...anywhere(), "--config", newFolder()], {}, /can't read .*: Is a directory/);
  await refused([...anywhere(), "--config", "gone.conf"], {}, /can't read gone.conf: No such file/);
});

test("a wrong variable is named, unless a flag outranks it", async () => {
  const link = { GRIDSTEP_PORT: "tcp://10.0.0.1:8080" };
  await refused(["--data", newFolder()], link, /GRIDSTEP_PORT \(Kubernetes .*: must be a whole number, not "tcp:/);
  await withServer(anywhere(), link, async (server) => assert.equal((await server.get("/readyz")).status, 200));
  for (const [variable, value] of Object.entries({
    GRIDSTEP_HOST: "127.0.0.1:8080",
    GRIDSTEP_STORE: "mysql://x",
    GRIDSTEP_LOG_LEVEL: "loud",
    GRIDSTEP_ALLOW_ORIGIN: "game.example",
    GRIDSTEP_TRUSTED_PROXY: "proxy",
    GRIDSTEP_JWT_SECRET_FILE: "gone",
    GRIDSTEP_CONFIG: "gone",
  })) {
    await refused(anywhere(), { [variable]: value }, new RegExp(`${variable}: `));
  }
  await refused(["--port", "0"], { GRIDSTEP_DATA: `${newFolder()}\r` }, /GRIDSTEP_DATA: has a line break/);
});

test("an empty variable never opens the server to more tokens", async () => {
  for (const variable of ["GRIDSTEP_JWKS_FILE", "GRIDSTEP_JWT_AUDIENCE", "GRIDSTEP_JWT_ISSUER"]) {
    await refused(anywhere(), { [variable]: "" }, new RegExp(`${variable}: can't be empty`));
  }
});

function tokenSignedWith(key) {
  const parts = [{ alg: "HS256", typ: "JWT" }, { exp: Math.floor(Date.now() / 1000) + 600 }];
  const text = parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
  return `${text}.${createHmac("sha256", key).update(text).digest("base64url")}`;
}

test("the secret is the file's bytes, and unseen ones are pointed out", { timeout: 120_000 }, async () => {
  const secret = "a secret that has more than thirty-two bytes";
  assert.doesNotMatch(await warningsOf(["--jwt-secret-file", newFile(`${secret}\r\n\r\n`)]), /secret/);
  for (const [key, warning] of [
    [`\uFEFF${secret}`, /begins with a byte order mark/],
    [Buffer.from(`\uFEFF${secret}`, "utf16le"), /is saved as UTF-16/],
    [`${secret} `, /ends with white space/],
    [`${secret}\r\n${secret}`, /has a line break inside/],
  ]) {
    const flags = ["--jwt-secret-file", newFile(Buffer.concat([Buffer.from(key), Buffer.from("\r\n")]))];
    assert.match(await warningsOf(flags), warning);
    await withServer([...anywhere(), ...flags], {}, (server) => Peer.create(server, { auth: tokenSignedWith(key) }));
  }
  await refused([...anywhere(), "--jwt-secret-file", newFolder()], {}, /can't read .*: Is a directory/);
  await refused([...anywhere(), "--jwt-secret-file", newFile(Buffer.alloc(2 ** 21, "x"))], {}, /limit of 1 MiB/);
});
