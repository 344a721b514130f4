#nullable enable
using System;
using System.Linq;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Gridstep
{
    // What each of the server's messages does.
    public sealed partial class Session
    {
        private readonly Previews previews = new();
        private Timeline? timeline;
        private Playhead playhead = new();
        private bool awaitsSnapshot;

        private void Receive(string text)
        {
            try
            {
                Handle(Json.Parse(text));
            }
            catch (JsonException error)
            {
                Fail(new GridstepException("bad_reply", $"the server's message can't be read: {error.Message}", error));
            }
            // Listeners see the state as this message left it, and can subscribe before the next.
            dispatcher.Run();
        }

        private void Handle(JObject message)
        {
            string type = message.Text("type");
            if (type != "queued" && (type != "pong" || info != null)) awaitsJoined = false;
            if (type == "queued") WaitInLine();
            else if (type == "joined") Join(message);
            else if (type == "error") Refuse(new GridstepException(message.Text("code"), message.Text("message")), (long?)message["seq"]);
            else if (Status == SessionStatus.Connected) Follow(type, message);
        }

        private void Follow(string type, JObject message)
        {
            switch (type)
            {
                case "frame":
                    Apply(new Frame(message));
                    break;
                case "pong":
                    // Only this shows that the missed frames all came: a busy server may hang up among them.
                    failures = 0;
                    Reach(message.Long("tick"), isPresent: true);
                    break;
                case "stepped":
                    Reach(message.Long("tick"), isPresent: true);
                    outbox.Stepped(message.Long("tick"), State.Busy);
                    break;
                case "snapshot":
                    var snapshot = new Snapshot(message.Field("snapshot"));
                    if (ContinuesWith(snapshot)) ReplaceState(snapshot);
                    break;
                case "presence":
                    SetSeats(message);
                    break;
                case "deadline":
                    (Deadline, DeadlineAt) = ((long?)message["tick"], (DateTimeOffset?)message["deadline_at"]);
                    break;
                case "ended":
                    End(new Ending(message));
                    break;
            }
        }

        private void Join(JObject message)
        {
            var snapshot = new Snapshot(message.Field("snapshot"));
            // One of a later tick stands for frames that were skipped, so there is nothing to compare.
            bool isResumed = info != null && snapshot.Tick <= Tick;
            if (isResumed && !ContinuesWith(snapshot)) return;
            info = new SessionInfo(message, info?.Token);
            if (!isResumed || awaitsSnapshot) ReplaceState(snapshot);
            // The server's clock may have stood still meanwhile, so drawing waits to hear where that is.
            if (isResumed) playhead.Pause();
            if (isResumed) link.Send(new JObject { ["type"] = "ping" });
            if (info.Now is long now && (now > 0 || info.SeatCount == 1)) playhead.Observe(now, options.Clock());
            outbox.GoOnline(info, snapshot.Tick, hasSkippedFrames: !isResumed);
            (Deadline, DeadlineAt) = ((long?)message["deadline"], (DateTimeOffset?)message["deadline_at"]);
            SetSeats(message);
            SetStatus(SessionStatus.Connected);
            opening.Resolve(this);
        }

        // Closes the session if it doesn't.
        private bool ContinuesWith(Snapshot snapshot)
        {
            if (snapshot.Tick >= Tick && snapshot.Hash == State.Hash) return true;
            Fail(new GridstepException("rules_mismatch",
                $"the server now plays this session differently: it has the hash {snapshot.Hash} at tick {snapshot.Tick}, " +
                $"but the frames that it sent led to {State.Hash} at tick {Tick}"));
            return false;
        }

        private void ReplaceState(Snapshot snapshot)
        {
            if (timeline == null) timeline = new Timeline(snapshot, history: 10 * TicksPerSecond);
            else timeline.Reset(snapshot);
            previews.Clear();
            (awaitsSnapshot, playhead, Tick) = (false, new Playhead(snapshot.Tick), snapshot.Tick);
            Reach(snapshot.Tick, isPresent: !Info.IsAhead);
            dispatcher.Post(() => SnapshotReceived?.Invoke(snapshot));
        }

        private void Apply(Frame frame)
        {
            // The wait for this frame is no time to catch up on, even if nothing was drawn meanwhile.
            if (Info.IsCorrespondence) playhead.Follow(options.Clock(), Timeline, Tick);
            if (!Timeline.Push(frame) && !awaitsSnapshot)
            {
                awaitsSnapshot = true;
                link.Send(new JObject { ["type"] = "snapshot" });
            }
            // Any frame may come ahead of its time, except one that judges an input.
            Reach(frame.Tick, isPresent: !Info.IsAhead || (frame.Inputs.Count > 0 && frame.Tick > Info.Now));
            InputReport[] own = frame.Inputs.Where(report => report.Seat == Info.Seat).ToArray();
            previews.Follow(frame, own, options.Clock());
            foreach (InputReport report in own) dispatcher.Post(() => InputReported?.Invoke(report));
            dispatcher.Post(() => FrameReceived?.Invoke(frame));
            foreach (InputReport report in own) outbox.Answered(report);
            if (own.Length > 0) outbox.PassedOver(own.Max(report => report.Seq));
        }

        // It is the present if the server's clock has just got there.
        private void Reach(long tick, bool isPresent)
        {
            Tick = Math.Max(Tick, tick);
            // With several seats, the clock stands at 0 until the last is taken.
            if (isPresent && (Tick > 0 || Info.SeatCount == 1)) playhead.Observe(Info.IsAhead ? tick : Tick, options.Clock());
        }

        private void SetSeats(JObject message)
        {
            Seats = SeatInfo.ReadAll(message);
            dispatcher.Post(() => SeatsChanged?.Invoke(Seats));
        }

        private void End(Ending ending)
        {
            (Ending, Tick) = (ending, ending.Tick);
            link.Close();
            SetStatus(SessionStatus.Ended);
            dispatcher.Post(() => Ended?.Invoke(ending));
            outbox.Ended(ending.Tick);
            awaitedEnds.ForEach(end => end.Resolve(ending));
        }
    }
}
