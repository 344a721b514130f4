import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Peer, download } from "../server/support/peer.js";
import { newFile, newFolder, root, run, startServer } from "../server/support/program.js";
import { evaluate, faultOf, go, linesOf, playing, recording, replay, script, source, writeFiles } from "./support/scripts.js";

test("what differs in plain Lua is the same in every process", () => {
  const [pitfalls, out] = [join(root, "tests/lua/games/pitfalls"), newFolder()];
  run(["simulate", "pitfalls", "--script", pitfalls, "--sessions", "20", "--max-ticks", "900", "--out", out]);
  for (let again = 0; again < 5; ++again) assert.equal(run(["verify", "--script", pitfalls, out]).stdout, "20 passed, 0 failed\n");
});

test("and it has the right value", () => {
  const prelude = `local function keys(t, iterator) local all = "" for k in (iterator or pairs)(t) do all = all .. tostring(k) .. "," end return all end
    local mixed = { b = 1, a = 1, [10] = 1, [2.5] = 1, [true] = 1, [false] = 1, "x" }
    local ties = { "b2", "a1", "b1", "a2", "a0" } table.sort(ties, function(a, b) return a:byte() < b:byte() end)
    local numbers = { 3, 1, 2 } table.sort(numbers)
    local shrinking = { a = 1, b = 1, c = 1 } local met = "" for k in pairs(shrinking) do met = met .. k shrinking.b = nil end
    local Class = {} function Class:new() local o = setmetatable({}, self) self.__index = self return o end Class.legs = 4
    local late = {} local weak = setmetatable({}, late) late.__mode = "v" weak[1] = {} for _ = 1, 1e5 do local _ = {} end`;
  const expected = {
    "keys(mixed)": "1,2.5,10,a,b,false,true,",
    "keys(mixed, function(t) return next, t end)": "1,2.5,10,a,b,false,true,",
    "table.concat(ties) .. table.concat(numbers) .. met": "a1a2a0b2b1123ac",
    "tostring({}) .. ('%p'):format(print)": "table: ??",
    "0/0 .. -(0/0) .. ('%5.1f'):format(0/0)": "nannan  nan",
    "2^10 .. ' ' .. 2^-2 .. ' ' .. 9^0.5 .. ' ' .. (-2)^3 .. ' ' .. 10^15 .. ' ' .. 0^1.5": "1024.0 0.25 3.0 -8.0 1e+15 0.0",
    "('%.11g %.11g'):format(7.3^1.7, 0.02^-2.25)": `${(7.3 ** 1.7).toPrecision(11)} ${(0.02 ** -2.25).toPrecision(11)}`,
    "Class:new().legs .. tostring(getmetatable(Class:new()) == Class)": "4true",
    "weak[1] ~= nil": "true",
    "io or os or debug or package or load or dofile or loadfile or string.dump": "nil",
    "('a = (b(c)) d'):match('^(%a+)%s*=%s*(%b())%f[ ]') .. ('x,y'):gsub('[^,]+', '<%0>') .. ('a.b'):find('.', 1, true)": "a<x>,<y>2",
    "#('line\\n'):rep(20000):gsub('(.-)\\n', '%1')": "80000",
    "select(2, xpcall(error, function(e) return e .. '!' end, 'x'))": "x!",
  };
  assert.deepEqual(evaluate(Object.keys(expected), prelude), Object.values(expected));
});

test("or it is an error with its line", () => {
  const cases = {
    "for _ in pairs({ [{}] = 1 }) do end": /a table with a table for a key has no order/,
    "next({ [print] = 1 })": /a function for a key/,
    "setmetatable({}, { __mode = 'k' })": /can't use __mode/,
    "setmetatable({}, { __gc = print })": /can't use __gc/,
    "setmetatable({}, { __close = print })": /can't use __close/,
    "collectgarbage('count')": /collectgarbage: rules can't use it/,
    "math.sin(1)": /sin: rules can't use it/,
    "math.randomseed(1)": /randomseed: rules can't use it/,
  };
  for (const [body, cause] of Object.entries(cases)) {
    const fault = faultOf(body);
    assert.match(fault, /^game\.lua:2: /);
    assert.match(fault, cause);
  }
});

test("no endless loop gets round the limit on instructions", () => {
  const loops = [
    "while true do end",
    "while true do pcall(function() while true do end end) end",
    "while true do xpcall(function() while true do end end, function() while true do end end) end",
    "local function tree(n) if n > 0 then coroutine.wrap(tree)(n - 1) coroutine.wrap(tree)(n - 1) end end tree(60)",
    "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
    "local _ = (''):rep(1 << 60)",
    "table.move({}, 1, 1 << 60, 1)",
    "table.concat(setmetatable({}, { __index = function() return '' end }), '', 1, 1 << 60)",
    "local _ = ('a'):rep(3000):find('.-.-.-.-.-b')",
    "local _ = ('a'):rep(4e6):find(('a'):rep(2e6) .. 'b', 1, true)",
    "local s = ('a'):rep(1e6) while true do local _ = s .. s end",
    "local t = {} while true do table.insert(t, 1, 0) end",
    "while true do world:vacant_cells() end",
    "while true do for _ = 1, 99 do end world:wait(0) for _ = 1, 999 do end end",
  ];
  for (const loop of loops) assert.match(faultOf(loop), /^game\.lua:2: more than the limit of 10000000 instructions in one tick/, loop);
  assert.match(replay(script("function game:judge() while true do end end")).fault, /instructions in judge/);
});

test("each tick has the header's budget", () => {
  const folder = script(playing("for _ = 1, 9 do for _ = 1, 6000 do end world:wait(1) end"));
  assert.equal(replay(folder, [go(1)], { limits: { instructions: 10_000 } }).fault, null);
  assert.match(replay(folder, [go(1)], { limits: { instructions: 5000 } }).fault, /limit of 5000 instructions/);
});

test("a script has one digest, however it is saved or named", () => {
  const text = source(playing('world:set_stat("a", [[x\ny]])'));
  const digest = (path) => {
    const file = recording([go(1)]);
    assert.equal(run(["verify", "--update", "--script", path, file]).status, 0);
    const [header] = linesOf(readFileSync(file, "utf8"));
    assert.match(header.lua, /^5\.4\.\d+$/);
    return header.script;
  };
  const plain = writeFiles({ "game.lua": text });
  const others = [`\ufeff${text}`, text.replaceAll("\n", "\r\n"), text.replaceAll("\n", "\r")].map((saved) =>
    writeFiles({ "game.lua": saved, ".#game.lua": "?", "types/a.lua": "---@meta\n?", "notes.txt": "" }));
  for (const path of [join(plain, "game.lua"), `${plain}/`, ...others]) assert.equal(digest(path), digest(plain));
  assert.notEqual(digest(writeFiles({ "game.lua": text, "more.lua": "" })), digest(plain));
});

test("a replay that differs names the other script and the other Lua", () => {
  const file = recording([go(1)]);
  run(["verify", "--update", "--script", script(playing("world:wait(1)")), file]);
  const older = newFile(readFileSync(file, "utf8").replace(/"lua":"[\d.]+"/, '"lua":"5.4.0"'));
  const { status, stdout } = run(["verify", "--script", script(playing("world:wait(2)")), older]);
  assert.equal(status, 1);
  assert.match(stdout, /recorded with the script "[0-9a-f]{32}", and this is [0-9a-f]{32}; it was recorded with Lua "5\.4\.0"/);
});

test("sessions share nothing, globals included", async (t) => {
  const folder = script(playing("count = (count or 0) + 1 string.n = (string.n or 0) + 1 game.n = (game.n or 0) + 1 world:set_stat('n', count + string.n + game.n)"));
  const server = await startServer({ flags: ["--script", folder, "--threads", "1"] });
  t.after(() => server.stop());
  for (let session = 0; session < 2; ++session) {
    const peer = await Peer.create(server, { game: "t" });
    peer.input({ kind: "go" });
    await peer.step();
    assert.equal(peer.frames[0].stats.n, 3);
  }
});

const hogs = {
  "an endless loop": ["while true do end", /instructions/, false],
  "a memory hog": ["local all = {} while true do pcall(function() all[#all + 1] = ('x'):rep(500) .. #all end) end", /aborted: .*bytes of memory/, true],
  "one huge string": ["pcall(string.rep, 'x', 5e7)", /aborted: .*bytes of memory/, true],
  "slow instructions": ["local a, b = ('x'):rep(4e6), ('x'):rep(4e6) while a == b do end", /aborted: .*too long/, true],
};
for (const [name, [body, cause, isAbort]] of Object.entries(hogs)) {
  for (const clock of ["lockstep", "realtime"]) {
    test(`${name} ends only its own session, on the ${clock} clock, and replays to that end`, async (t) => {
      const folder = script(playing(`world:add_stat("n", 1) world:wait(2) world:create("a", { x = 0, y = 0 }) ${body}`));
      const flags = ["--script", folder, "--threads", "1"];
      let server = await startServer({ flags });
      t.after(() => server.stop());
      const other = await Peer.create(server);
      const peer = await Peer.create(server, { game: "t", clock });
      peer.input({ kind: "go" });
      if (clock === "lockstep") peer.send({ type: "step", until: 10 });
      await peer.until(() => peer.ended);
      assert.equal(peer.ended.result.reason, "fault");
      assert.equal(peer.ended.fault, undefined);
      assert.equal(peer.frames.some(({ events }) => events.length > 0), !isAbort);
      assert.equal(await other.step(5), 5);
      await server.logs(/the rules faulted in tick \d+: "game\.lua:2: /);
      await server.logs(cause);

      await server.stop();
      server = await startServer({ data: server.data, flags: [...flags, "--max-script-bytes", "2000000000", "--max-script-instructions", "5"] });
      for (const form of ["", "?frames=1"]) {
        const text = await download(server, peer.joined, form);
        assert.equal(text.includes('"abort"'), isAbort);
        assert.deepEqual(linesOf(text).at(-1), { type: "end", tick: peer.ended.tick, result: peer.ended.result, hash: peer.ended.hash });
        assert.equal(run(["verify", "--script", folder, newFile(text)]).stdout, "1 passed, 0 failed\n");
      }
    });
  }
}

test("an abort during a rebuild refuses the join, and logs nothing", async (t) => {
  const flags = ["--script", script(playing("self.all = ('x'):rep(3e6)"))];
  let server = await startServer({ flags });
  t.after(() => server.stop());
  const peer = await Peer.create(server, { game: "t" });
  peer.input({ kind: "go" });
  await peer.step();
  const rejoin = { type: "join", session: peer.joined.session, token: peer.joined.token };
  const restart = async (...more) => {
    await server.stop();
    server = await startServer({ data: server.data, flags: [...flags, ...more] });
    return Peer.connect(server);
  };
  await (await restart("--max-script-bytes", "1000000")).refused(rejoin, "rules_mismatch", /game\.lua:2: aborted: .* 1000000 bytes/);
  assert.equal((await (await restart()).ask(rejoin, "joined")).snapshot.hash, peer.frames[0].hash);
  assert.doesNotMatch(await download(server, peer.joined), /abort/);
});

test("print goes to standard error, on one line", () => {
  const { stderr, frames } = replay(script(playing("print('a\\nb', 1, nil)")));
  assert.match(stderr, /^print: "game\.lua:2: +a\\nb 1 nil"$/m);
  assert.equal(frames.length, 1);
});
