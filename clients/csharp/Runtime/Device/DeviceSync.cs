#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Gridstep
{
    // Uploads what has been played on the device, as the player who played it, and fetches the server's games.
    internal sealed class DeviceSync
    {
        private const double LongestRetryMs = 60_000;
        private const int BadToken = 401;
        private const int TooMany = 429;

        private readonly Http? http;
        private readonly ClientOptions options;
        private readonly DeviceFolder folder;
        private readonly Engine engine;
        private readonly DeviceGames games;
        private readonly Dispatcher dispatcher;
        // A refusal is tried again at the next start, since a deploy may have put it right.
        private readonly HashSet<string> refused = new();
        private readonly List<Summary> unreported = new();
        private Task running = Task.CompletedTask;
        private volatile bool isStopped;
        private volatile bool hasWaiting;
        private volatile string? player;
        private double due = double.PositiveInfinity;
        private int failures;

        public DeviceSync(Http? http, ClientOptions options, DeviceFolder folder, Engine engine, DeviceGames games, Dispatcher dispatcher)
        {
            (this.http, this.options, this.folder, this.engine, this.games, this.dispatcher) = (http, options, folder, engine, games, dispatcher);
            Start();
        }

        public Task Refreshed { get; private set; } = Task.CompletedTask;

        // Without a token, it is whoever signed in last. Null if nobody ever has.
        public string? Player => player ?? folder.Read("player.txt");

        public void RunSoon() => due = double.NegativeInfinity;

        public void Stop() => isStopped = true;

        public void Update()
        {
            if (options.Clock() > due) Start();
        }

        public async Task<IReadOnlyList<Summary>> RunAsync()
        {
            await Start();
            lock (unreported)
            {
                Summary[] summaries = unreported.ToArray();
                unreported.Clear();
                return summaries;
            }
        }

        // Null without a token that names a player.
        public async Task<(string Token, string Player)?> SignInAsync()
        {
            if (await options.GetAccessTokenAsync() is not string token || SubjectOf(token) is not string name) return null;
            player = name;
            if (folder.Read("player.txt") != name) folder.Write("player.txt", name);
            return (token, name);
        }

        // What was played before anybody signed in becomes the first player's.
        public List<DeviceSession> SessionsOf(string? name) => folder.All().Where(kept => kept.Player == name || kept.Player == null)
            .Select(kept => kept.Player == name ? kept : folder.Keep(kept, "player", name)).ToList();

        private static string? SubjectOf(string token)
        {
            try
            {
                string claims = token.Split('.')[1].Replace('-', '+').Replace('_', '/');
                return (string?)Json.Parse(Encoding.UTF8.GetString(Convert.FromBase64String(claims.PadRight((claims.Length + 3) / 4 * 4, '='))))["sub"];
            }
            catch (Exception error) when (error is FormatException or IndexOutOfRangeException or JsonException)
            {
                return null;
            }
        }

        private Task Start()
        {
            due = double.PositiveInfinity;
            if (http == null || isStopped) return Task.CompletedTask;
            if (Refreshed.IsCompleted) Refreshed = games.RefreshAsync(path => http.GetAsync(path, Json.Parse, CancellationToken.None));
            // The token is asked for here, on the caller's thread.
            running = Task.WhenAll(UploadAsync(running, SignInAsync()), Refreshed);
            running.ContinueWith(done => dispatcher.Post(() => PlanRetry(done)), TaskScheduler.Default);
            return running;
        }

        private void PlanRetry(Task done)
        {
            bool isWaiting = done.Exception != null || hasWaiting;
            failures = isWaiting ? failures + 1 : 0;
            if (isWaiting) due = Math.Min(due, options.Clock() + Math.Min(500 * Math.Pow(2, failures), LongestRetryMs));
        }

        private bool IsDue(DeviceSession kept)
        {
            lock (refused) return kept.AwaitsUpload && !refused.Contains(kept.Id);
        }

        private async Task UploadAsync(Task earlier, Task<(string Token, string Player)?> signingIn)
        {
            await Task.WhenAny(earlier);
            hasWaiting = folder.All().Any(IsDue);
            if (await Task.WhenAny(signingIn, Task.Delay(10_000)) != signingIn || await signingIn is not var (token, name)) return;
            // A token may be good for some games only.
            var barred = new Dictionary<string, GridstepException>();
            foreach (DeviceSession kept in Enumerable.Reverse(SessionsOf(name)).Where(kept => IsDue(kept) && !isStopped && !barred.ContainsKey(kept.Game)))
            {
                try
                {
                    await SendAsync(kept, token);
                }
                catch (GridstepException error) when (error.Status == BadToken)
                {
                    barred[kept.Game] = error;
                }
            }
            folder.RemoveOld(DeviceFolder.MostDoneWith);
            hasWaiting = folder.All().Any(IsDue);
            if (barred.Count > 0) throw barred.Values.First();
        }

        private async Task SendAsync(DeviceSession kept, string token)
        {
            string path = $"/me/sessions?clock={kept.Details.Text("clock")}";
            DeviceSession answered;
            try
            {
                Summary summary = await http!.PostAsync(path, token, engine.Recording(folder.LogOf(kept.Id), frames: false), body => new Summary(Json.Parse(body)));
                answered = folder.Keep(kept, "summary", summary.Details);
                lock (unreported) unreported.Add(summary);
            }
            catch (GridstepException error) when (error.Status is >= 400 and < 500 and not BadToken and not TooMany)
            {
                answered = folder.Keep(kept, "refusal", new JObject { ["code"] = error.Code, ["message"] = error.Message });
                lock (refused) refused.Add(kept.Id);
            }
            dispatcher.Post(() => options.OnUpload?.Invoke(answered));
        }
    }
}
