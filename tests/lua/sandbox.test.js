import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Peer } from "../server/support/peer.js";
import { newFile, newFolder, root, run, startServer } from "../server/support/program.js";
import { evaluate, go, linesOf, playing, recording, replay, script, source, writeFiles } from "./support/scripts.js";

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
    "tostring({}) .. ('%p'):format(print)": "table: 0x10x2",
    "0/0 .. -(0/0) .. ('%5.1f'):format(0/0)": "nannan  nan",
    "2^10 .. ' ' .. 2^-2 .. ' ' .. 9^0.5 .. ' ' .. (-2)^3 .. ' ' .. 10^15 .. ' ' .. 0^1.5": "1024.0 0.25 3.0 -8.0 1e+15 0.0",
    "('%.11g %.11g'):format(7.3^1.7, 0.02^-2.25)": `${(7.3 ** 1.7).toPrecision(11)} ${(0.02 ** -2.25).toPrecision(11)}`,
    "Class:new().legs .. tostring(getmetatable(Class:new()) == Class)": "4true",
    "weak[1] ~= nil": "true",
    "dofile or loadfile or string.dump or package.loadlib or io.open('/etc/passwd') or io.popen or os.execute or os.getenv('PATH') or debug.sethook": "nil",
    "('a = (b(c)) d'):match('^(%a+)%s*=%s*(%b())%f[ ]') .. ('x,y'):gsub('[^,]+', '<%0>') .. ('a.b'):find('.', 1, true)": "a<x>,<y>2",
    "#('line\\n'):rep(20000):gsub('(.-)\\n', '%1')": "80000",
    "select(2, xpcall(error, function(e) return e .. '!' end, 'x'))": "x!",
  };
  assert.deepEqual(evaluate(Object.keys(expected), prelude), Object.values(expected));
});

const assertValues = (expected, prelude) => assert.deepEqual(evaluate(Object.keys(expected), prelude), Object.values(expected));

test("powers and the functions of math give the nearest float", () => {
  const prelude = `local wrong = 0
    for n = 1, 300 do
      if (n * n) ^ 1.5 ~= n * n * n or (n * n * n * n) ^ 0.25 ~= n or math.log(2 ^ n, 2) ~= n then wrong = wrong + 1 end
    end
    local function hex(...) return ("%a "):rep(select("#", ...)):format(...) end`;
  assertValues({
    "math.floor(9^1.5) .. ' ' .. math.floor(100^1.5) .. ' ' .. wrong": "27 1000 0",
    "math.log(1000, 10) .. ' ' .. 10^22 .. ' ' .. math.tointeger(3^34)": "3.0 1e+22 16677181699666568",
    // The constants are those of C's math.h.
    "hex(math.exp(1), math.log(2), math.atan(1), math.acos(-1))": "0x1.5bf0a8b145769p+1 0x1.62e42fefa39efp-1 0x1.921fb54442d18p-1 0x1.921fb54442d18p+1 ",
    "hex(math.sin(math.pi), math.cos(0), math.asin(1), math.atan(0, -1))": "0x1.1a62633145c07p-53 0x1p+0 0x1.921fb54442d18p+0 0x1.921fb54442d18p+1 ",
    "math.atan2(1, 2) == math.atan(1, 2) and math.tan(1) - math.sin(1) / math.cos(1) < 1e-15": "true",
    "math.log(0) .. math.log(-1) .. math.exp(1000) .. (-8)^0.5 .. 0^-1 .. math.sin(1/0)": "-infnaninfnaninfnan",
  }, prelude);
});

test("tables and functions are keys, in the order in which they first were", () => {
  const prelude = `local a, b, c = { name = "a" }, { name = "b" }, { name = "c" }
    local signal, thread = gridstep.signal(), coroutine.create(print)
    local set = setmetatable({}, { __mode = "k" })
    for _, key in ipairs({ c, print, a, signal, thread, b, "z" }) do set[key] = true end
    local function walk(...) local all = "" for k in ... do all = all .. (type(k) == "table" and k.name or type(k)) .. " " end return all end`;
  const order = "string c function a userdata thread b ";
  assertValues({ "walk(pairs(set))": order, "walk(next, set)": order, "tostring(c) .. tostring(signal) .. tostring(thread)": "table: 0x1Signal: 0x4thread: 0x5" }, prelude);
});

test("next gives the lowest key above the last, however the table has changed", () => {
  const prelude = `local t, wrong = {}, 0
    for _ = 1, 4000 do
      local key, roll = math.random(60), math.random(10)
      if roll <= 2 then t[key] = roll == 1 or nil end
      if roll == 3 then key = nil end
      local above = (key or 0) + 1
      while above <= 60 and not t[above] do above = above + 1 end
      if next(t, key) ~= (above <= 60 and above or nil) then wrong = wrong + 1 end
    end`;
  assertValues({ wrong: "0", "pairs({})({ 7 })": "1" }, prelude);
});

test("# follows from a table's items alone, once it has had other keys", () => {
  const prelude = `local lengths = {}
    for others = 1, 40 do
      local t = {}
      for _ = 1, others do t[{}] = true end
      for _, index in ipairs({ 16, 1, 2, 3, 4, 14, 15, 13 }) do t[index] = true end
      lengths[#t] = true
    end`;
  assertValues({ "next(lengths, (next(lengths)))": "nil", "#table.pack(1, nil, 3) .. #{ n = 0 } .. #{ n = 0, 1, 2, 3, 4, 5 }": "305" }, prelude);
});

test("the rest of Lua's libraries is there", () => {
  const prelude = `local closed = ""
    do local _ <close> = setmetatable({}, { __close = function() closed = closed .. "c" end, __gc = error }) world:wait(60) end
    local big = true for _ = 1, 99 do local n = math.random(-1 << 40, 1 << 40) big = big and math.abs(n) <= 1 << 40 end
    local began = os.time() world:wait(120)`;
  assertValues({
    closed: "c",
    "big and math.random(2147483647) > 0 and math.type(math.random(0)) .. math.type(math.random(math.mininteger, math.maxinteger))": "integerinteger",
    "select(2, pcall(math.random, 2, 1))": "bad argument #2 to 'math.random' (interval is empty)",
    // What Lua 5.4 itself gives for that seed.
    "math.randomseed(42) and math.random(100) .. ' ' .. math.random(100)": "50 76",
    "require('utf8') == utf8 and package.loaded.string == string": "true",
    "load('return a + 1', 'sum', 't', { a = 2 })() .. select(2, load('\\27Lua'))": "3attempt to load a binary chunk (mode is 't')",
    "#string.pack('lTs', 1, 2, 'a') .. string.unpack('>I2', '\\1\\2') .. string.pack('d', -(0/0)):byte(8)": "25258127",
    "collectgarbage() .. collectgarbage('count')": "00.0",
    "os.difftime(os.time(), began) .. ' ' .. ('%.2f'):format(os.clock())": "2.0 3.02",
    "select(2, coroutine.running()) and not coroutine.isyieldable() and coroutine.wrap(coroutine.isyieldable)()": "true",
    "debug.getinfo(1).short_src .. debug.traceback('a'):sub(1, 18) .. select('#', debug.getupvalue(pairs, 1))": "game.luaa\nstack traceback:0",
  }, prelude);
});

test("math.random follows the session's seed, also as the script loads and when it is seeded with the time", () => {
  const drawn = (code, seed) => replay(script(`${code} ${playing("world:set_stat('a', first or math.random(0) >> 20)")}`), [go(1)], { seed }).stats.a;
  for (const code of ["", "first = math.random(0) >> 20", "math.randomseed(os.time())", "math.randomseed(1) math.randomseed()", "first = os.time()"]) {
    assert.equal(drawn(code, "1"), drawn(code, "1"), code);
    assert.notEqual(drawn(code, "1"), drawn(code, "2"), code);
  }
  assert.equal(drawn("math.randomseed(os.time())", "1"), drawn("", "1"));
});

test("a bot may draw, require and use tables as keys, and the game is none the wiser", () => {
  const folder = script(`local nodes = { {}, {}, {} }
    function game:best_action()
      local seen = {}
      for i = 3, 1, -1 do seen[nodes[i]] = math.random(9) end
      return require("choice")
    end
    ${playing("local seen = {} for i, node in ipairs(nodes) do seen[node] = i end world:set_stat('a', select(2, next(seen)) .. tostring({}) .. math.random(99)) world:wait(9)")}`,
  { "choice.lua": "return { kind = 'go' }" });
  const { status, stdout } = run(["check", "--script", folder]);
  assert.equal(status, 0, stdout);
});

test("recordings of engine 2 meet its refusals and its limit as they did", () => {
  const folder = join(root, "tests/lua/engine_2");
  assert.equal(run(["verify", "--script", folder, join(folder, "replays")]).stdout, "2 passed, 0 failed\n");
});

test("--rules latest moves a recording to today's sandbox", () => {
  const [folder, file] = [script(playing("world:set_stat('a', math.floor(9^1.5))")), recording([go(1)], { engine: 2 })];
  const updated = (...flags) => {
    assert.equal(run(["verify", "--update", "--script", folder, ...flags, file]).status, 0);
    const [header, , frame] = linesOf(readFileSync(file, "utf8"));
    return [header.engine, frame.stats.a];
  };
  assert.deepEqual([updated(), updated("--rules", "latest")], [[2, 26], [3, 27]]);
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

test("text that a session makes equals that in the script, however much has been collected", () => {
  const long = "x".repeat(41);
  const prelude = `local known = { short = 1, ["${long.slice(1)}"] = 2, ["${long}"] = 3, [""] = 4, ["a\\0b"] = 5, ["12"] = 6 }
    for n = 1, 1e5 do local _ = { "garbage " .. n } end
    local heir = setmetatable({}, { [("__INDEX"):lower()] = known })`;
  assertValues({
    "heir[('trohs'):reverse()] .. heir[('x'):rep(40)] .. heir[('x'):rep(41)] .. heir[('x'):sub(2)] .. heir[string.char(97, 0, 98)] .. heir[tostring(12)]": "123456",
    "load('local t = ... while t do return t.short end')(known)": "1",
    "select(2, pcall(function() local missing return missing.field end)):match('local .*')": "local 'missing')",
  }, prelude);
});

test("a division gives what it does in Lua, and one by zero names its own line", () => {
  const prelude = `local function why(...) return select(2, pcall(...)) end
    local function divide(a, b) local sum = a + b
      local whole = a // b
      return whole .. " " .. a % b end
    local function by_constant(a) local more = a + 1
      return more % 0 end
    local odd = setmetatable({}, { __idiv = function() world:wait(1) return "idiv" end, __mod = function() return "mod" end })`;
  assertValues({
    "why(divide, 1, 0)": "game.lua:4: attempt to divide by zero",
    "why(by_constant, 1)": "game.lua:7: attempt to perform 'n%0'",
    "why(load('local a = 0\\nreturn 1 // a', '=text'))": "text:2: attempt to divide by zero",
    "divide(-7, 2) .. ',' .. divide(7.5, -2) .. ',' .. divide('7', 2) .. ',' .. divide(1, 0.0)": "-4 1,-4.0 -0.5,3 1,inf nan",
    "divide(math.mininteger, -1) .. ',' .. by_constant(0.5)": "-9223372036854775808 0,nan",
    "odd // odd .. odd % 0": "idivmod",
    "why(function(t) return t.a // t.b end, { b = 1 }):match('attempt.*')": "attempt to perform arithmetic on a nil value (field 'a')",
  }, prelude);
});

test("print goes to standard error, on one line", () => {
  const { stderr, frames } = replay(script(playing("print('a\\nb', 1, nil)")));
  assert.match(stderr, /^print: "game\.lua:2: +a\\nb 1 nil"$/m);
  assert.equal(frames.length, 1);
});
