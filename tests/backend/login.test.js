// Tokens from a login service, and the files that hold keys.
import assert from "node:assert/strict";
import { generateKeyPairSync, sign } from "node:crypto";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { Backend, adminKey, encode, secretFile, soon, token } from "../server/support/backend.js";
import { Peer } from "../server/support/peer.js";
import { newFile, newFolder, run, startServer } from "../server/support/program.js";

function newKey(alg, kid, modulusLength = 2048) {
  const { publicKey, privateKey } = alg === "RS256" ? generateKeyPairSync("rsa", { modulusLength }) : generateKeyPairSync("ec", { namedCurve: "P-256" });
  const issue = (claims, header) => {
    const text = `${encode({ alg, kid, typ: "JWT", ...header })}.${encode({ exp: soon(), ...claims })}`;
    return `${text}.${sign("sha256", Buffer.from(text), { key: privateKey, dsaEncoding: "ieee-p1363" }).toString("base64url")}`;
  };
  return { jwk: { ...publicKey.export({ format: "jwk" }), kid, alg, use: "sig" }, issue };
}

const jwks = (...keys) => JSON.stringify({ keys: keys.map(({ jwk }) => jwk) });
const [rsa, ec] = [newKey("RS256", "r1"), newKey("ES256", "e1")];
const create = (auth) => ({ type: "create", game: "match3", auth });

async function start(t, flags) {
  const server = await startServer({ flags });
  t.after(() => server.stop());
  return server;
}

for (const [service, key, audience, claims] of [
  ["Firebase", rsa, "a-project", { iss: "https://securetoken.google.com/a-project", aud: "a-project", sub: "Zq3", auth_time: 1, firebase: { sign_in_provider: "anonymous" } }],
  ["Auth0", rsa, "https://game.example", { iss: "https://tenant.example/", aud: ["https://game.example", "https://tenant.example/userinfo"], sub: "auth0|123", azp: "app", scope: "openid" }],
  ["Supabase", ec, "authenticated", { iss: "https://project.example/auth/v1", aud: "authenticated", sub: "123e4567-e89b", role: "authenticated", session_id: "s", is_anonymous: false }],
]) {
  test(`a token in the shape of ${service}'s names the player`, async (t) => {
    const files = [rsa, ec].flatMap((any) => ["--jwks-file", newFile(jwks(any), "keys.json")]);
    const server = await start(t, [...files, "--jwt-issuer", claims.iss, "--jwt-audience", audience]);
    const auth = key.issue(claims);
    assert.equal((await (await Peer.create(server, { auth })).resign()).signed_result, undefined);
    assert.deepEqual((await new Backend(server, auth).ask("GET /me/sessions")).sessions[0].players, [claims.sub]);

    const peer = await Peer.connect(server);
    for (const [bad, cause] of [
      [undefined, /there is none/],
      [key.issue({ ...claims, iss: "https://other.example" }), /iss must be the issuer/],
      [key.issue({ ...claims, aud: ["other"] }), /aud must be the audience/],
      [key.issue({ ...claims, aud: undefined }), /aud is missing/],
      [key.issue({ ...claims, exp: 1 }), /expired/],
      [key.issue(claims, { kid: "gone" }), /no \w+ key "gone"/],
      [key.issue(claims, { alg: "none" }), /alg must be/],
      [newKey(key.jwk.alg, key.jwk.kid).issue(claims), /signature/],
      [auth.replace(/[^.]*$/, ""), /signature/],
      [auth.replace(/\..*\./, `.${encode({ ...claims, exp: soon(), sub: "another" })}.`), /signature/],
      [token(claims, { key: "" }), /alg must be/],
    ]) {
      await peer.refused(create(bad), "bad_token", cause);
    }
  });
}

test("keys are reloaded, and a file that goes bad keeps its last", async (t) => {
  const file = newFile(`\uFEFF${jwks(rsa)}\r\n`, "keys.json");
  const server = await start(t, ["--jwks-file", file, "--jwt-secret-file", secretFile]);
  await server.logs(/without --jwt-audience/);
  await Peer.create(server, { auth: token() });

  writeFileSync(file, '{"keys":[');
  await server.logs(/earlier keys stay/);
  await Peer.create(server, { auth: rsa.issue() });

  writeFileSync(file, jwks(ec, { jwk: { kty: "OKP", crv: "Ed25519", x: "AA" } }));
  await server.logs(/has changed/);
  await Peer.create(server, { auth: ec.issue({}, { kid: undefined }) });
  await (await Peer.connect(server)).refused(create(rsa.issue()), "bad_token", /no RS256 key "r1"/);
});

test("a key file that can't be used stops the start, with the cause", () => {
  for (const [flag, content, cause] of [
    ["--jwks-file", "", /keys\.txt/],
    ["--jwks-file", '{"a1":"-----BEGIN CERTIFICATE-----"}', /not a JWKS/],
    ["--jwks-file", '{"keys":[]}', /no key that signs/],
    ["--jwks-file", jwks(newKey("RS256", "weak", 1024)), /1024 bits/],
    ["--jwks-file", jwks({ jwk: { ...ec.jwk, y: ec.jwk.x } }), /keys\[0\] is not a valid EC key/],
    ["--admin-key-file", "short\n", /at least 32 bytes/],
    ["--admin-key-file", Buffer.from(`\uFEFF${adminKey}`, "utf16le"), /UTF-16/],
    ["--jwt-issuer", "", /needs --jwks-file/],
  ]) {
    const { status, stderr } = run(["serve", "--port", "0", "--data", newFolder(), flag, newFile(content, "keys.txt")]);
    assert.equal(status, 2);
    assert.match(stderr, cause);
  }
});

test("an admin key means the same as an editor saves it", async (t) => {
  const server = await start(t, ["--admin-key-file", newFile(`\uFEFF${adminKey} \r\n`, "key")]);
  await new Backend(server).refused("POST /admin/sessions", { game: "match3", players: ["ann"] }, 400, /needs access tokens/);
});
