using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Gridstep.Checks
{
    // Each plays on a real server, and reports what the library made of it.
    internal static class LiveChecks
    {
        public static JToken Run(string name, string address, string[] args)
        {
            using var client = new Client(address);
            return name switch
            {
                "replay" => new JArray(args.Select(file => client.Run(ReplayAsync(client, file)))),
                "fog" => client.Run(FogAsync(client)),
                "kill" => client.Run(KillAsync(client)),
                "allocations" => Allocations(address),
                "days" => Days(address, args[0]),
                "device" => DeviceChecks.Run(address, args),
                "players" => Players(address, args),
                _ => throw new NotSupportedException(name),
            };
        }

        private static GameAction Swap(int x, int y) => new("swap") { ["from"] = new Cell(x, y), ["to"] = new Cell(x, y + 1) };

        private static async Task<JObject> CompareAsync(Client client, Session session)
        {
            JArray copy = Reports.Of(session.State.Pieces);
            using Session fresh = await client.JoinAsync(session.Info.Id, session.Info.Token);
            return new JObject
            {
                ["id"] = session.Info.Id,
                ["hash"] = session.State.Hash,
                ["copy"] = new JArray(copy, Reports.Of(session.State.Stats)),
                ["snapshot"] = new JArray(Reports.Of(fresh.State.Pieces), Reports.Of(fresh.State.Stats)),
            };
        }

        private static async Task<JObject> ReplayAsync(Client client, string file)
        {
            JObject[] lines = File.ReadLines(file).Select(Reports.Parse).ToArray();
            Session session = await client.CreateAsync(
                new CreateOptions { Game = (string?)lines[0]["game"], Seed = (string?)lines[0]["seed"], Config = (JObject?)lines[0]["config"], Lockstep = true });
            foreach (JObject line in lines.Where(line => (string?)line["type"] == "input"))
            {
                await session.StepAsync((long)line["tick"]! - 1);
                _ = session.InputAsync(GameAction.Parse(line["action"]!.ToString()), (bool?)line["repeat"] ?? false);
            }
            await session.StepAsync((long)lines[^1]["tick"]!);
            return await CompareAsync(client, session);
        }

        private static async Task<JObject> FogAsync(Client client)
        {
            var report = new JObject();
            foreach (var (name, config) in new[] { ("fog", "{'fog':2}"), ("large", "{'width':64,'height':64}") })
            {
                Session session = await client.CreateAsync(new CreateOptions { Game = "dungeon", Seed = "2027-01-31T12:00:00Z", Config = JObject.Parse(config), Lockstep = true });
                int first = session.State.Pieces.Count;
                for (int i = 0; i < 24; i++) await session.PlayAsync(new GameAction("move") { ["dir"] = "right down left up".Split(' ')[i / 6] });
                session.Resign();
                Ending ending = await session.WaitForEndAsync();
                JObject seen = await CompareAsync(client, session);
                (seen["secrets"], seen["first"], seen["seed"], seen["bytes"]) = (session.Info.HasSecrets, first, ending.Seed, session.Info.Message.ToString(0).Length);
                report[name] = seen;
            }
            return report;
        }

        private static async Task<JObject> KillAsync(Client client)
        {
            Session session = await client.CreateAsync(new CreateOptions { Game = "match3", Seed = "42" });
            var (hashes, statuses, threads) = (new JArray(), new JArray(), new HashSet<int> { Environment.CurrentManagedThreadId });
            session.StatusChanged += status => statuses.Add(status.Word());
            session.FrameReceived += frame =>
            {
                threads.Add(Environment.CurrentManagedThreadId);
                if (hashes.Count == 0) Console.Error.WriteLine("in mid-turn");
                hashes.Add(frame.Hash);
            };
            InputReport[] outcomes = await Task.WhenAll(session.InputAsync(Swap(6, 0)), session.InputAsync(Swap(0, 6)), session.InputAsync(Swap(7, 6)));
            session.Resign();
            await session.WaitForEndAsync();
            string recording = await client.GetRecordingAsync(session.Info.Id, frames: true);
            threads.Add(Environment.CurrentManagedThreadId);
            return new JObject
            {
                ["hashes"] = hashes,
                ["statuses"] = statuses,
                ["threads"] = threads.Count,
                ["outcomes"] = new JArray(outcomes.Select(outcome => outcome.Seq)),
                ["recording"] = recording,
            };
        }

        // A turn that was sent ahead is drawn frame by frame, on a clock of its own. The first warms up.
        private static JObject Allocations(string address)
        {
            double now = 0;
            using var client = new Client(address, new ClientOptions { Clock = () => now });
            var (cues, sprite) = (new List<(CueEvent Cue, float Age)>(64), new SpriteStepper(("down", Enumerable.Range(0, 4).ToArray(), 5)));
            Session session = client.Run(client.CreateAsync(new CreateOptions { Game = "match3", Seed = "42", Ahead = true }));
            InputReport played = client.Run(session.InputAsync(Swap(6, 0)));
            while (session.State.Busy > 0) client.Update();
            for (long tick = played.Tick; tick <= session.Tick; tick++) session.Timeline.At(tick);

            var (scenes, moving, sum) = (0, 0, 0L);
            Draw();
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (; scenes < 600; scenes++) Draw();
            long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
            return new JObject { ["bytes"] = bytes, ["scenes"] = scenes, ["moving"] = moving, ["sum"] = sum };

            void Draw()
            {
                now += 1000.0 / 120;
                Scene scene = session.GetScene();
                session.Timeline.GetCues(scene.Tick, 30, cues);
                sum += scene.Stats.Get("score", 0).Number ?? 0;
                foreach (Pose pose in scene.Poses)
                {
                    sum += sprite.FrameOf(pose);
                    if (pose.Motion != MotionKind.None) moving++;
                }
            }
        }

        private static JObject Days(string address, string token)
        {
            using var client = new Client(address, new ClientOptions { Auth = () => token });
            Session session = client.Run(client.CreateAsync(new CreateOptions { Game = "match3", Seats = 2, Seed = "42", MoveTime = TimeSpan.FromDays(3) }));
            Summary waiting = client.Run(client.GetMyTurnsAsync()).Sessions.Single();
            var report = new JObject
            {
                ["turn"] = new JArray(waiting.Turn),
                ["sameDeadline"] = waiting.Deadline == session.DeadlineAt,
                ["days"] = Math.Round((waiting.Deadline!.Value - DateTimeOffset.UtcNow).TotalDays),
                ["move"] = client.Run(session.InputAsync(Swap(6, 0))).Status.Word(),
            };
            report["left"] = client.Run(client.GetMyTurnsAsync()).Sessions.Count;
            return report;
        }

        private static JObject Players(string address, string[] tokens)
        {
            using var ann = new Client(address, new ClientOptions { AuthAsync = () => Task.Delay(20).ContinueWith<string?>(_ => tokens[0], TaskScheduler.Default) });
            using var bob = new Client(address, new ClientOptions { Auth = () => tokens[1] });
            using var nobody = new Client(address);
            using var nowhere = new Client(tokens[2]);
            var playing = PlayAsync();
            for (; !playing.IsCompleted; Thread.Sleep(1)) Array.ForEach(new[] { ann, bob, nobody, nowhere }, client => client.Update());
            return playing.Result;

            async Task<JObject> PlayAsync()
            {
                Session[] duel = await Task.WhenAll(new[] { ann, bob }.Select(client => client.MatchAsync(new MatchOptions { Game = "match3", Pool = "room" })));
                Session watcher = await ann.WatchAsync(duel[0].Info.Id);
                Array.ForEach(duel, seat => seat.Resign());
                await watcher.WaitForEndAsync();
                Session attempt = await ann.CreateAsync(new CreateOptions { Contest = "daily" });
                attempt.Resign();
                string? signed = (await attempt.WaitForEndAsync()).SignedResult;
                Session again = await ann.CreateAsync(new CreateOptions { From = (duel[0].Info.Id, null, 0), Bots = 1 });
                var (rows, entrants) = await ann.GetLeaderboardAsync("daily");
                return new JObject
                {
                    ["seated"] = new JArray(duel.Select(seat => watcher.Seats[seat.Info.Seat!.Value].Player)),
                    ["signed"] = signed != null,
                    ["bots"] = new JArray(again.Info.Bots),
                    ["rows"] = new JArray(rows.Select(row => $"{row.Rank} {row.Player} of {entrants}")),
                    ["closes"] = (await ann.GetContestAsync("daily")).ClosesAt.ToUnixTimeSeconds(),
                    ["ended"] = new JArray((await ann.GetSessionsAsync(state: "ended")).Sessions.Select(summary => summary.Result!.Reason)),
                    ["refusals"] = new JArray(
                        await CodeOfAsync(nobody.CreateAsync(new CreateOptions { Game = "match3" })),
                        await CodeOfAsync(ann.GetRecordingAsync("none")),
                        await CodeOfAsync(nowhere.GetGamesAsync()),
                        await CodeOfAsync(nowhere.WatchAsync("none"))),
                };
            }
        }

        private static async Task<string> CodeOfAsync(Task task)
        {
            try
            {
                await task;
                return "none";
            }
            catch (GridstepException error)
            {
                return error.Code;
            }
        }
    }
}
