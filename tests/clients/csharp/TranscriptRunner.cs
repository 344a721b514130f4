using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Globalization;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Gridstep.Checks
{
    // Acts a transcript out, and reports all that can be seen after each step.
    internal sealed class TranscriptRunner : INetwork
    {
        private readonly List<ScriptedSocket> sockets = new();
        private readonly Dictionary<string, Func<JToken?>> results = new();
        private readonly List<TaskCompletionSource<string?>> questions = new();
        private readonly JArray sent = new();
        private readonly JArray heard = new();
        private Session? session;
        private double now;

        public ISocket Connect(Uri address)
        {
            sockets.Add(new ScriptedSocket(sent));
            return sockets[^1];
        }

        public Task<(int Status, string Body)> GetAsync(Uri address, CancellationToken cancellation) => throw new NotSupportedException();

        public JArray Run(JObject transcript)
        {
            var options = new ClientOptions { Network = this, Clock = () => now };
            if (transcript["auth"]?.Type == JTokenType.Boolean) options.AuthAsync = Ask;
            else options.Auth = () => (string?)transcript["auth"];
            using var client = new Client("http://127.0.0.1", options);
            using var withdrawal = new CancellationTokenSource();
            var clips = (transcript["clips"] as JObject)?.Properties()
                .Select(clip => (clip.Name, clip.Value["frames"]!.Values<int>().ToArray(), (int)clip.Value["delay"]!));
            SpriteStepper? sprite = clips == null ? null : new SpriteStepper(clips.ToArray());
            var seen = new JArray();
            foreach (JToken step in transcript["steps"]!)
            {
                if ((string?)step["call"] == "withdraw") withdrawal.Cancel();
                else if (step["call"] != null) Call(client, step, withdrawal.Token);
                if (step["answer"]?.Type == JTokenType.String) questions[^1].SetResult((string?)step["answer"]);
                else if (step["answer"] != null) questions[^1].SetException(new InvalidOperationException("signed out"));
                if (step["receive"] is JArray messages) sockets[^1].Deliver(messages);
                if (step["close"] != null) sockets[^1].CloseCode = (int)step["close"]!;
                client.Update();
                for (double end = now + ((double?)step["wait"] ?? 0); now < end; client.Update()) now++;
                Scene? scene = step["draw"] == null ? null
                    : step["draw"]!.Type == JTokenType.String ? session!.GetScene() : session!.Timeline.At((double)step["draw"]!);
                seen.Add(Observe(scene == null ? null : Reports.Of(scene, session!.Timeline, sprite)));
            }
            return seen;
        }

        private static Preview PreviewIn(JToken json) => json["ids"] is JArray ids
            ? Preview.Swap((long)ids[0], (long)ids[1], (int)json["ticks"]!)
            : Preview.Move((long)json["id"]!, new Cell((int)json["to"]![0]!, (int)json["to"]![1]!), (int)json["ticks"]!);

        private Task<string?> Ask()
        {
            questions.Add(new TaskCompletionSource<string?>());
            return questions[^1].Task;
        }

        private void Call(Client client, JToken step, CancellationToken withdrawal)
        {
            JToken with = step["with"] ?? new JObject();
            string name = (string?)step["as"] ?? "";
            switch ((string)step["call"]!)
            {
                case "create":
                    Open(client.CreateAsync(
                        new CreateOptions { Game = (string?)with["game"], Seed = (string?)with["seed"], Contest = (string?)with["contest"], Lockstep = (string?)with["clock"] == "lockstep", Ahead = (bool?)with["ahead"] ?? false },
                        withdrawal));
                    break;
                case "match":
                    Open(client.MatchAsync(new MatchOptions { Game = (string?)with["game"], Pool = (string?)with["pool"], OnQueued = () => heard.Add("queued") }, withdrawal));
                    break;
                case "join" when with["recap"] != null: Open(client.JoinWithRecapAsync((string)with["session"]!, (string?)with["token"], withdrawal)); break;
                case "join": Open(client.JoinAsync((string)with["session"]!, (string?)with["token"], withdrawal)); break;
                case "watch": Open(client.WatchAsync((string)with["session"]!, withdrawal)); break;
                case "input" when with["preview"] != null:
                    Await(name, session!.InputAsync(GameAction.Parse(with["action"]!.ToString()), with["preview"]!.Select(PreviewIn), withdrawal), report => report.Status.Word() + $" {report.Tick} {report.Reason}".TrimEnd());
                    break;
                case "input":
                    Await(name, session!.InputAsync(GameAction.Parse(with["action"]!.ToString()), (bool?)with["repeat"] ?? false, withdrawal),
                        report => $"{report.Status.Word()} {report.Tick} {report.Reason}".Trim());
                    break;
                case "step": Await(name, session!.StepAsync((long?)with["until"], withdrawal), tick => tick); break;
                case "finished": Await(name, session!.WaitForEndAsync(withdrawal), ending => ending.Result.Reason); break;
                case "cancel": session!.Cancel(); break;
                case "resign": session!.Resign(); break;
                case "leave": session!.Leave(); break;
                default: throw new NotSupportedException($"{step["call"]}");
            }

            void Open(Task<Session> opening) => Await(name, ListenAsync(opening), _ => "joined");
        }

        private async Task<Session> ListenAsync(Task<Session> opening)
        {
            session = await opening;
            session.FrameReceived += frame => heard.Add($"frame {frame.Tick}");
            session.InputReported += report => heard.Add($"input {report.Seq} {report.Status.Word()}");
            session.SnapshotReceived += snapshot => heard.Add($"snapshot {snapshot.Tick}");
            session.StatusChanged += status => heard.Add(status.Word());
            session.Failed += error => heard.Add($"error {error.Code}");
            return session;
        }

        private void Await<T>(string name, Task<T> task, Func<T, JToken> describe) =>
            results[name] = () => task.IsCompletedSuccessfully ? describe(task.Result)
                : task.IsCanceled ? "withdrawn"
                : task.Exception?.InnerException is GridstepException error ? $"error {error.Code}" : task.Exception?.ToString();

        private JObject Observe(JObject? scene)
        {
            var seen = new JObject
            {
                ["sent"] = sent.DeepClone(),
                ["heard"] = heard.DeepClone(),
                ["dialled"] = sockets.Count,
                ["asked"] = questions.Count,
                ["open"] = !sockets[^1].IsDisposed,
                ["results"] = new JObject(results.Select(result => new JProperty(result.Key, result.Value()))),
                ["scene"] = scene,
            };
            sent.Clear();
            heard.Clear();
            if (session == null) return seen;
            (seen["status"], seen["tick"], seen["hash"], seen["deadline"]) = (session.Status.Word(), session.Tick, session.State.Hash, session.Deadline);
            seen["deadline_at"] = session.DeadlineAt?.UtcDateTime.ToString("yyyy-MM-ddTHH:mm:ss.fffZ", CultureInfo.InvariantCulture);
            (seen["stats"], seen["pieces"]) = (Reports.Of(session.State.Stats), Reports.Of(session.State.Pieces));
            seen["pending"] = new JArray(session.Pending.Select(input => $"{input.Seq}{(input.IsHeld ? " held" : "")}"));
            seen["seats"] = new JArray(session.Seats.Select(seat => new JObject
            {
                ["presence"] = seat.Presence.Word(),
                ["player"] = seat.Player,
                ["out"] = seat.IsOut,
                ["resigned"] = seat.HasResigned,
            }));
            return seen;
        }

        private sealed class ScriptedSocket : ISocket
        {
            private readonly Queue<string> unread = new();
            private readonly JArray sent;

            public ScriptedSocket(JArray sent) => this.sent = sent;

            public bool HasOpened { get; private set; }

            public bool IsDisposed { get; private set; }

            public int? CloseCode { get; set; }

            public void Deliver(JArray messages)
            {
                HasOpened = true;
                foreach (JToken message in messages) unread.Enqueue(message.ToString(Formatting.None));
            }

            public bool TryReceive([NotNullWhen(true)] out string? message) => unread.TryDequeue(out message);

            public void Send(string message) => sent.Add(Reports.Parse(message));

            public void Dispose() => IsDisposed = true;
        }
    }
}
