import assert from "node:assert/strict";
import { test } from "node:test";
import { Peer, download } from "../server/support/peer.js";
import { newFile, newFolder, run, startServer } from "../server/support/program.js";
import { evaluate, faultOf, go, linesOf, playing, recording, replay, script } from "./support/scripts.js";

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
    "local text, part = ('a'):rep(4e6), ('a'):rep(2e6) .. 'b' while true do text:find(part, 1, true) end",
    "local s = ('a'):rep(1e6) while true do local _ = s .. s end",
    "while true do load('return ' .. ('1+'):rep(1e4) .. 1) end",
    "local _ = ('a'):rep(9000):gsub('', ('%0'):rep(1e5))",
    "for _ in ('a'):rep(3000):gmatch('.-.-.-.-.-b') do end",
    "coroutine.wrap(function() local _ <close> = setmetatable({}, { __close = function() while true do end end }) while true do end end)()",
    "local _ <close> = setmetatable({}, { __close = function() while true do end end })",
    "local t = {} while true do table.insert(t, 1, 0) end",
    "while true do world:vacant_cells() end",
    "while true do for _ = 1, 99 do end world:wait(0) for _ = 1, 999 do end end",
  ];
  for (const loop of loops) assert.match(faultOf(loop), /^game\.lua:2: more than the limit of 10000000 instructions in one tick/, loop);
  assert.match(replay(script("function game:judge() while true do end end")).fault, /instructions in one tick/);
});

test("each tick has the header's budget", () => {
  const folder = script(playing("for _ = 1, 9 do for _ = 1, 6000 do end world:wait(1) end"));
  assert.equal(replay(folder, [go(1)], { limits: { instructions: 10_000 } }).fault, null);
  assert.match(replay(folder, [go(1)], { limits: { instructions: 5000 } }).fault, /limit of 5000 instructions/);
});

test("a replayed tick has room for what play may have left uncounted, and a set-up has none", () => {
  assert.equal(faultOf("for _ = 1, 12.4e6 do end"), null);
  assert.match(faultOf("for _ = 1, 15.1e6 do end"), /limit of 10000000 instructions in one tick/);
  const setUp = (count) => {
    const folder = script(`function game:set_up(world) world:add_board({ width = 1, height = 1 }) for _ = 1, ${count} do end end`);
    return run(["replay", "--script", folder, recording([])]).stderr;
  };
  assert.doesNotMatch(setUp(9_990_000), /instructions/);
  assert.match(setUp(10_010_000), /limit of 10000000 instructions/);
});

test("a loop is stopped that begins in a coroutine from an earlier tick, or in a result's metamethod", () => {
  const later = "local loop = coroutine.wrap(function() coroutine.yield() ::again:: goto again end) loop() world:wait(1) loop()";
  assert.match(faultOf(later, [go(1), go(3)]), /instructions in one tick/);
  assert.match(faultOf("local function loop() return loop() end loop()"), /instructions in one tick/);
  const scope = "function game:scope() return setmetatable({}, { __len = function() while true do end end }) end";
  assert.match(replay(script(`game.pace = "realtime" ${scope}`)).fault, /instructions in one tick/);
});

test("all calls of a tick share its budget, and running out is an abort", () => {
  const folder = script(`game.pace = "realtime" function game:scope() return {} end function game:judge() for _ = 1, 3000 do end end`);
  const played = (inputs, header) => replay(folder, inputs, { limits: { instructions: 10_000 }, ...header });
  assert.equal(played([1, 2, 3, 4, 5].map((tick) => go(tick))).fault, null);
  const burst = [go(1), ...Array(5).fill(go(2))];
  const { fault, frames } = played(burst);
  assert.match(fault, /limit of 10000 instructions in one tick/);
  assert.deepEqual(frames.map(({ tick }) => tick), [1]);
  assert.equal(played(burst, { engine: 2 }).fault, null);
});

test("what is quick in Lua is cheap here", () => {
  const prelude = `local set, text = {}, "abcd\\n" .. ("x"):rep(800000)
    for i = 1, 1600 do set["k" .. i] = true end
    local function times(count, work) for _ = 1, count do work() end return count end
    local walked = 0 for _ in next, set do walked = walked + 1 end
    local popped = 0 while next(set) do set[next(set)] = nil popped = popped + 1 end`;
  const cheap = ["text:find('\\n', 1, true)", "text:find('\\n')", "text:gmatch('%a')()", "utf8.len(text, 1, 4)"];
  const values = evaluate(["walked", "popped", ...cheap.map((call) => `times(12800, function() return ${call} end)`)], prelude);
  assert.deepEqual(values, ["1600", "1600", ...cheap.map(() => "12800")]);
});

test("props and stats count as the script's memory", () => {
  const hog = "for n = 1, 99 do world:set_stat('s' .. n, ('x'):rep(50000)) world:wait(1) end";
  assert.match(faultOf(hog, [go(1), go(99)], {}, ["--max-script-bytes", "2000000"]), /limit of 2000000 bytes of memory, with its props and stats/);
});

test("coroutines that close one another overflow no stack", () => {
  const chain = `local last for _ = 1, 5000 do local before = last
      last = coroutine.create(function() local _ <close> = setmetatable({}, { __close = function() assert(coroutine.close(before)) end }) coroutine.yield() end)
      coroutine.resume(last) end`;
  assert.deepEqual(evaluate(["coroutine.close(last)"], chain), ["false"]);
});

const searching = (search) => script(`game.actions = { go = { n = { type = "integer", min = 1, max = 2 } } }
  function game:set_up(world) world:add_board({ width = 1, height = 1 }) self.deck = { 3, 1, 2 } end
  function game:judge(_, _, action) return action.n == 2 end
  function game:play(world) if world:add_stat("score", table.remove(self.deck)) == 6 then world:finish("won", { 0 }) end end
  function game:best_action() ${search} end`);

function simulated(folder) {
  const out = newFolder();
  const report = run(["simulate", "t", "--script", folder, "--bot", "greedy", "--sessions", "2", "--out", out]);
  assert.match(report.stdout, /win rate .* 100\.0%/);
  assert.equal(run(["verify", "--script", folder, out]).stdout, "2 passed, 0 failed\n");
  return report;
}

test("a bot's budget falls from 100 to 0, alike in every run", () => {
  const folder = searching("local first, n = gridstep.budget(), 0 while gridstep.budget() > 1 do n = n + 1 end print(first, n) return { n = 2 }");
  const printed = [folder, folder].flatMap((same) => simulated(same).stderr.match(/print: .*/g));
  assert.equal(new Set(printed).size, 1);
  assert.match(printed[0], / 100 \d{6}"/);
});

test("a bot that searches too long plays a legal move, and check tells of it", () => {
  const folder = searching("while true do end");
  assert.match(simulated(folder).stderr, /warning: the bot ran out of its budget, and played at random: "game\.lua:6: /);
  assert.match(run(["check", "--script", folder]).stdout, /game\.lua:6: more than the limit of 10000000 instructions in best_action/);
});

test("a bot that changes self in simulate doesn't change the game", () => {
  simulated(searching("table.sort(self.deck) return { n = 2 }"));
});

test("fuzz names the line of an endless loop", () => {
  const { status, stdout } = run(["fuzz", "t", "--script", script(playing("while true do end")), "--sessions", "1", "--out", newFolder()]);
  assert.equal(status, 1);
  assert.match(stdout, /game\.lua:2: .*endless loop/);
});

const hogs = {
  "an endless loop": ["while true do end", /endless loop/],
  "a memory hog": ["local all = {} while true do pcall(function() all[#all + 1] = ('x'):rep(500) .. #all end) end", /aborted: .*bytes of memory/, "2000000"],
  "one huge string": ["pcall(string.rep, 'x', 5e7)", /aborted: .*bytes of memory/],
  "slow instructions": ["local a, b = 'x', 'x' for _ = 1, 21 do a, b = a .. a, b .. b end while a == b do end", /aborted: .*too long: more than 30 ms/],
};
for (const [name, [body, cause, bytes = "33554432"]] of Object.entries(hogs)) {
  for (const clock of ["lockstep", "realtime"]) {
    test(`${name} ends only its own session, on the ${clock} clock, and replays to that end`, async (t) => {
      const folder = script(playing(`world:add_stat("n", 1) world:wait(2) world:create("a", { x = 0, y = 0 }) ${body}`));
      const flags = ["--script", folder, "--threads", "1"];
      let server = await startServer({ flags: [...flags, "--max-script-bytes", bytes] });
      t.after(() => server.stop());
      const other = await Peer.create(server);
      const peer = await Peer.create(server, { game: "t", clock });
      peer.input({ kind: "go" });
      if (clock === "lockstep") peer.send({ type: "step", until: 10 });
      await peer.until(() => peer.ended);
      assert.equal(peer.ended.result.reason, "fault");
      assert.equal(peer.ended.fault, undefined);
      assert.ok(peer.frames.every(({ events }) => events.length === 0));
      assert.equal(await other.step(5), 5);
      await server.logs(/the rules faulted in tick \d+: "game\.lua:2: /);
      await server.logs(cause);

      await server.stop();
      server = await startServer({ data: server.data, flags: [...flags, "--max-script-bytes", "2000000000", "--max-script-instructions", "5"] });
      for (const form of ["", "?frames=1"]) {
        const text = await download(server, peer.joined, form);
        assert.match(text, /"abort"/);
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
