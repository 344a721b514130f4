// Tokens from a login service, and the files that hold keys.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { Backend, adminKey, encode, secretFile, soon, token } from "../server/support/backend.js";
import { Peer } from "../server/support/peer.js";
import { newFile, newFolder, run, startServer } from "../server/support/program.js";
import { jwks, newKey, parties, partyFlags } from "./support/services.js";

const [rsa, ec, weak] = [newKey("RS256", "r1"), newKey("ES256", "e1"), newKey("RS256", "weak", 1024)];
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
  ["Cognito", rsa, "1example23456789", { iss: "https://cognito-idp.eu-west-1.amazonaws.com/eu-west-1_pool", aud: "1example23456789", sub: "a1b2c3d4", token_use: "id" }],
  ["Keycloak", rsa, "gridstep", { iss: "https://login.example/realms/game", aud: ["gridstep", "account"], azp: "web", sub: "f1e2d3c4", typ: "Bearer" }],
  ["Unity", rsa, "upid:a-project", { iss: "https://player-auth.services.api.unity.com", aud: ["idd:d", "envName:production", "envId:e", "upid:a-project"], sub: "Zq3", project_id: "a-project" }],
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
      [key.issue(claims, { crit: ["b64"], b64: false }), /has `crit`/],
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

test("an access token of Cognito names its app as client_id", async (t) => {
  const server = await start(t, ["--jwks-file", newFile(jwks(rsa)), ...partyFlags]);
  const claims = { iss: parties.iss, sub: "a1b2c3d4", token_use: "access", client_id: parties.aud };
  await Peer.create(server, { auth: rsa.issue(claims) });
  const peer = await Peer.connect(server);
  await peer.refused(create(rsa.issue({ ...claims, client_id: "other" })), "bad_token", /client_id must be the audience "game"/);
  await peer.refused(create(rsa.issue({ ...claims, aud: "https://other.example" })), "bad_token", /aud must be the audience/);
  await peer.refused(create(rsa.issue({ ...claims, token_use: undefined })), "bad_token", /aud is missing/);
});

test("keys are reloaded, and a file that goes bad keeps its last", async (t) => {
  const file = newFile(`\uFEFF${jwks(rsa)}\r\n`, "keys.json");
  const server = await start(t, ["--jwks-file", file, "--jwt-secret-file", secretFile, ...partyFlags]);
  await Peer.create(server, { auth: token(parties) });

  writeFileSync(file, '{"keys":[');
  await server.logs(/earlier keys stay/);
  await Peer.create(server, { auth: rsa.issue(parties) });

  writeFileSync(file, jwks(ec, { jwk: { kty: "OKP", crv: "Ed25519", x: "AA" } }));
  await server.logs(/has changed/);
  await Peer.create(server, { auth: ec.issue(parties, { kid: undefined }) });
  await (await Peer.connect(server)).refused(create(rsa.issue(parties)), "bad_token", /no RS256 key "r1"/);
});

test("a bad key is skipped and named, and keeps no withdrawn key in use", async (t) => {
  const file = newFile(jwks({ jwk: { kty: "RSA", kid: "cut" } }, { jwk: 7 }, rsa), "keys.json");
  const server = await start(t, ["--jwks-file", file, ...partyFlags]);
  await server.logs(/keys.json: the key "cut" is skipped: .*n is missing[^]*a key is skipped: keys\[1\]/);
  await Peer.create(server, { auth: rsa.issue(parties) });

  writeFileSync(file, jwks(weak, ec));
  await server.logs(/the key "weak" is skipped: keys\[0\] has 1024 bits/);
  await Peer.create(server, { auth: ec.issue(parties) });
  const peer = await Peer.connect(server);
  for (const key of [rsa, weak]) await peer.refused(create(key.issue(parties)), "bad_token", /no RS256 key/);

  writeFileSync(file, jwks(weak));
  await server.logs(/it has 0 keys/);
  await peer.refused(create(ec.issue(parties)), "bad_token", /no ES256 key/);
});

function assertWontStart(flags, cause) {
  const { status, stderr } = run(["serve", "--port", "0", "--data", newFolder(), ...flags]);
  assert.equal(status, 2);
  assert.match(stderr, cause);
}

test("settings that would let other projects' tokens in stop the start", () => {
  const keys = ["--jwks-file", newFile(jwks(rsa))];
  for (const flags of [[], partyFlags.slice(0, 2), partyFlags.slice(2)]) {
    assertWontStart([...keys, ...flags], /--jwks-file needs both --jwt-issuer and --jwt-audience/);
  }
  assertWontStart([...keys, "--jwt-issuer", parties.iss, "--jwt-audience", "envName:production"], /upid:PROJECT_ID/);
  assertWontStart([...keys, ...partyFlags, "--watch"], /--watch lets any client/);
});

test("a key file that can't be used stops the start, with the cause", () => {
  for (const [flag, content, cause] of [
    ["--jwks-file", "", /keys\.txt/],
    ["--jwks-file", '{"a1":"-----BEGIN CERTIFICATE-----"}', /not a JWKS/],
    ["--jwks-file", '{"keys":[]}', /no key that signs/],
    ["--jwks-file", jwks(weak), /1024 bits/],
    ["--jwks-file", jwks({ jwk: { ...ec.jwk, y: ec.jwk.x } }), /keys\[0\] is not a valid EC key/],
    ["--admin-key-file", "short\n", /at least 32 bytes/],
    ["--admin-key-file", `${adminKey}é`, /printable ASCII/],
    ["--admin-key-file", Buffer.from(`\uFEFF${adminKey}`, "utf16le"), /UTF-16/],
    ["--jwt-issuer", "", /needs --jwks-file/],
  ]) {
    assertWontStart([flag, newFile(content, "keys.txt")], cause);
  }
});

test("an admin key means the same as an editor saves it", async (t) => {
  const server = await start(t, ["--admin-key-file", newFile(`\uFEFF${adminKey} \r\n`, "key")]);
  await new Backend(server).refused("POST /admin/sessions", { game: "match3", players: ["ann"] }, 400, /needs access tokens/);
});
