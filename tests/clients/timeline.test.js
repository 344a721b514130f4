import assert from "node:assert/strict";
import { test } from "node:test";

import { Playhead, SpriteStepper, State, Timeline } from "gridstep-client";

const start = {
  tick: 0,
  hash: "0",
  busy: 0,
  boards: [{ width: 4, height: 4 }],
  pieces: [
    { id: 1, piece: "red", at: [0, 0] },
    { id: 2, piece: "blue", at: [1, 0], props: { facing: "up", hp: 2 } },
  ],
  stats: { score: 0 },
  running: [],
};
const frame = (tick, events, stats) => ({ tick, events, stats, busy: 0, hash: String(tick) });
const move = (id, from, to, ticks) => ({ kind: "move", id, from, to, ticks });
const pose = (timeline, tick, id) => timeline.at(tick).pieces.find((piece) => piece.id === id);
const place = (...args) => {
  const { x, y, scale } = pose(...args);
  return [x, y, scale];
};

function timelineOf(...frames) {
  const timeline = new Timeline(start);
  for (const each of frames) assert.ok(timeline.push(each));
  return timeline;
}

test("the copy of the board takes each event as it arrives", () => {
  const state = new State(start);
  assert.equal(state.at([0, 0]).id, 1);
  state.apply(
    frame(
      1,
      [
        { kind: "swap", ids: [1, 2], from: [0, 0], to: [1, 0], ticks: 18 },
        { kind: "update", id: 2, piece: "green", props: { hp: 1 } },
        { kind: "create", id: 3, piece: "ghost", at: [0, 0], layer: 1, ticks: 9 },
      ],
      { "score.1": 5 },
    ),
  );
  assert.equal(state.at([1, 0]).piece, "red");
  assert.equal(state.at([0, 0]).piece, "green");
  assert.deepEqual(state.at([0, 0]).props, { facing: "up", hp: 1 });
  assert.equal(state.at([0, 0], { layer: 1 }).id, 3);
  assert.deepEqual([state.stat("score", 1), state.stat("score", 0)], [5, 0]);
  assert.equal(state.stat("constructor"), undefined);
});

test("an unknown event or piece is reported", () => {
  assert.equal(new State(start).apply(frame(1, [{ kind: "teleport", id: 1 }])), false);
  assert.equal(new State(start).apply(frame(1, [move(9, [0, 0], [1, 1], 1)])), false);
});

test("a create grows, a destroy shrinks toward its target, and a swap slides both pieces", () => {
  const timeline = timelineOf(
    frame(10, [{ kind: "swap", ids: [1, 2], from: [0, 0], to: [1, 0], ticks: 10 }]),
    frame(20, [{ kind: "destroy", id: 1, at: [1, 0], to: [3, 0], ticks: 4 }]),
    frame(24, [{ kind: "create", id: 3, piece: "red", at: [2, 2], ticks: 8 }], { score: 10 }),
  );
  assert.deepEqual(place(timeline, 9.9, 1), [0, 0, 1]);
  assert.deepEqual(place(timeline, 12.5, 1), [0.25, 0, 1]);
  assert.deepEqual(place(timeline, 12.5, 2), [0.75, 0, 1]);
  assert.deepEqual(place(timeline, 21, 1), [1.5, 0, 0.75]);
  assert.equal(pose(timeline, 24, 1), undefined);
  assert.deepEqual(place(timeline, 26, 3), [2, 2, 0.25]);
  assert.equal(pose(timeline, 23.9, 3), undefined);
  assert.deepEqual([timeline.at(24).stats.score, timeline.at(23.9).stats.score], [10, 0]);
});

test("a move of no ticks jumps, and a later event ends an earlier one", () => {
  const timeline = timelineOf(
    frame(1, [move(1, [0, 0], [0, 2], 100)]),
    frame(11, [move(1, [0, 2], [3, 3], 0)]),
  );
  assert.deepEqual(place(timeline, 6, 1), [0, 0.1, 1]);
  assert.deepEqual(place(timeline, 11, 1), [3, 3, 1]);
});

test("a snapshot's running events go on from where they are", () => {
  const running = [{ ...move(1, [0, 2], [0, 0], 8), start: 96 }];
  assert.deepEqual(place(new Timeline({ ...start, tick: 100, running }), 102, 1), [0, 0.5, 1]);
});

test("seeking in any order gives what playing gives, and a live timeline forgets", () => {
  const step = (n) => frame(n * 2, [move(1, [(n - 1) % 4, 1], [n % 4, 1], 2)], { score: n });
  const frames = Array.from({ length: 5000 }, (_, index) => step(index + 1));
  const timeline = timelineOf(...frames);
  for (let n = 1; n < 300; n++) {
    const nth = ((n * 7919) % 1249) * 4 + 1;
    assert.deepEqual(place(timeline, nth * 2 + 1, 1), [0.5, 1, 1]);
    assert.equal(timeline.at(nth * 2).stats.score, nth);
  }
  const live = new Timeline(start, { history: 600 });
  frames.forEach((each) => live.push(each));
  assert.ok(live.frames(0, Infinity).length <= 1300);
  assert.deepEqual(live.at(9401), timeline.at(9401));
});

test("cues come with their age", () => {
  const timeline = timelineOf(frame(5, [{ kind: "cue", name: "chain", value: 2 }]));
  assert.deepEqual(timeline.cues(7.5, 30), [{ kind: "cue", name: "chain", value: 2, age: 2.5 }]);
  assert.deepEqual([...timeline.cues(4, 30), ...timeline.cues(35, 30)], []);
});

test("a walk steps 0, 1, 0, 2 across cells, by facing, and resets when the piece stops", () => {
  const stepper = new SpriteStepper({
    down: { frames: [0, 1, 0, 2], delay: 5 },
    up: { frames: [3, 4, 3, 5], delay: 5 },
  });
  const timeline = timelineOf(
    frame(10, [move(1, [0, 0], [0, 1], 12), move(2, [1, 0], [1, 1], 12)]),
    frame(22, [move(1, [0, 1], [0, 2], 12)]),
    frame(40, [move(1, [0, 2], [0, 3], 12)]),
  );
  const frames = (id, ticks) => ticks.map((tick) => stepper.frame(pose(timeline, tick, id)));
  assert.deepEqual(frames(1, [10, 14.9, 15, 20, 25, 30]), [0, 0, 1, 0, 2, 0]);
  assert.deepEqual(frames(1, [36, 40, 45]), [0, 0, 1]);
  assert.deepEqual(frames(2, [9, 15, 26]), [3, 4, 3]);
  assert.throws(() => new SpriteStepper({ up: { frames: [], delay: 5 } }), /"up" needs frames/);
});

test("under 120 ms of jitter the playhead rises evenly and meets no frame late", () => {
  const ms = 1000 / 60;
  const playhead = new Playhead();
  const arrivals = [];
  for (let tick = 0; tick < 1200; tick += 6) {
    const time = tick * ms + 30 + ((tick * 7) % 5) * 30;
    arrivals.push({ tick, time: Math.max(time, arrivals.at(-1)?.time ?? 0) });
  }
  let last = 0;
  for (let time = 0; arrivals.length > 0; time += ms) {
    while (arrivals[0]?.time <= time) {
      const arrival = arrivals.shift();
      if (time > 2000) assert.ok(last <= arrival.tick, `tick ${arrival.tick} was drawn past`);
      playhead.observe(arrival.tick, arrival.time);
    }
    const tick = playhead.at(time);
    if (time > 200) assert.ok(Math.abs(tick - last - 1) < 0.16, `${last} to ${tick}`);
    if (time > 200) assert.ok(time / ms - tick < 11);
    last = tick;
  }
});

test("the playhead waits at its limit, and jumps after a stall", () => {
  const playhead = new Playhead(100);
  assert.equal(playhead.at(0), 100);
  playhead.observe(100, 0);
  assert.equal(playhead.at(500, 110), 110);
  playhead.observe(700, 1000);
  assert.ok(Math.abs(playhead.at(1000) - 700) < 1);
});
