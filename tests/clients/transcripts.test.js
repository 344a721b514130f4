// The JavaScript library acts out the transcripts that hold for every client.
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";

import { connect, SpriteStepper } from "gridstep-client";

import { assertFitsSchema } from "../server/support/schema.js";
import { judge, transcripts } from "./support/transcripts.js";

const byId = (a, b) => a.id - b.id;

async function actOut(t, { steps, auth, clips }) {
  let now = 0;
  t.mock.method(performance, "now", () => now);
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const [sockets, sent, heard, results] = [[], [], [], {}];
  class WebSocket {
    readyState = 0;
    constructor() {
      sockets.push(this);
    }
    send = (text) => sent.push(JSON.parse(text));
    close = () => (this.readyState = 3);
  }
  const questions = [];
  const ask = () => new Promise((resolve, reject) => questions.push((answer) => (answer ? resolve(answer) : reject(new Error("signed out")))));
  const client = await connect("http://127.0.0.1", { WebSocket, auth: auth === true ? ask : () => auth });
  const withdrawal = new AbortController();
  let session;

  function listen(opened) {
    session = opened;
    session.on("frame", ({ tick }) => heard.push(`frame ${tick}`));
    session.on("input", ({ seq, status }) => heard.push(`input ${seq} ${status}`));
    session.on("snapshot", ({ tick }) => heard.push(`snapshot ${tick}`));
    session.on("status", (status) => heard.push(status));
    session.on("error", ({ code }) => heard.push(`error ${code}`));
    return "joined";
  }
  const calls = {
    create: (options) => client.create(options).then(listen),
    match: (options) => client.match({ ...options, signal: withdrawal.signal, onQueued: () => heard.push("queued") }).then(listen),
    join: (options) => client.join(options.session, options).then(listen),
    watch: (options) => client.watch(options.session).then(listen),
    input: ({ action, repeat, preview }) => session.input(action, { repeat, preview }).then(({ status, tick, reason = "" }) => `${status} ${tick} ${reason}`.trim()),
    step: ({ until }) => session.step(until),
    finished: () => session.finished().then(({ result }) => result.reason),
    cancel: () => session.cancel(),
    resign: () => session.resign(),
    leave: () => session.leave(),
    withdraw: () => withdrawal.abort(),
  };

  function draw(when) {
    const { tick, stats, pieces } = when === "now" ? session.scene() : session.timeline.at(when);
    const poses = pieces.sort(byId).map((pose) => ({ ...pose, sprite: clips && new SpriteStepper(clips).frame(pose) }));
    return { tick, stats, poses, cues: session.timeline.cues(tick, 30) };
  }

  const seen = [];
  for (const step of steps) {
    const socket = sockets.at(-1);
    calls[step.call]?.(step.with ?? {})?.then(
      (value) => (results[step.as] = value),
      (error) => (results[step.as] = error.name === "AbortError" ? "withdrawn" : `error ${error.code}`),
    );
    if ("answer" in step) questions.at(-1)(step.answer);
    await settle();
    if (step.receive && socket.readyState === 0) Object.assign(socket, { readyState: 1 }).onopen();
    for (const message of step.receive ?? []) {
      if (!step.newer) assertFitsSchema("server", message);
      socket.onmessage?.({ data: JSON.stringify(message) });
      await settle();
    }
    if (step.close) socket.onclose({ code: step.close });
    for (const end = now + (step.wait ?? 0); now < end; t.mock.timers.tick(1)) now++;
    await settle();
    seen.push({
      sent: sent.splice(0),
      heard: heard.splice(0),
      dialled: sockets.length,
      asked: questions.length,
      open: sockets.at(-1).readyState !== 3,
      results: { ...results },
      scene: step.draw === undefined ? null : draw(step.draw),
      ...(session && observe(session)),
    });
  }
  return seen;
}

function observe({ status, tick, deadline, deadlineAt, state, pending, presence, players, out, resigned }) {
  return {
    ...{ status, tick, deadline, deadline_at: deadlineAt, hash: state.hash, stats: state.stats },
    pieces: [...state.pieces.values()].sort(byId),
    pending: pending.map(({ seq, held }) => `${seq}${held ? " held" : ""}`),
    seats: presence.map((it, seat) => ({ presence: it, player: players[seat], out: out.includes(seat), resigned: resigned.includes(seat) })),
  };
}

for (const transcript of transcripts) {
  test(`${transcript.name}: ${transcript.about}`, async (t) => judge(transcript, await actOut(t, transcript)));
}
