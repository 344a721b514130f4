#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Security.Cryptography;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Gridstep
{
    /// <summary>
    /// A server. Use it and its sessions from one thread, and call <see cref="Update"/> each frame:
    /// every event is raised, and every task completed, inside that call.
    /// </summary>
    public sealed class Client : IDisposable
    {
        private readonly Http? http;
        private readonly Device? device;
        private readonly ClientOptions options;
        private readonly Dispatcher dispatcher = new();
        private readonly List<Session> sessions = new();
        private bool isUpdating;

        /// <summary>Nothing is opened yet: each session has a socket of its own.</summary>
        /// <param name="address">What <c>gridstep serve</c> prints, or its <c>ws://…/ws</c> address. With a device folder, it may be null.</param>
        /// <param name="options">Null for the defaults.</param>
        public Client(string? address, ClientOptions? options = null)
        {
            this.options = options ?? new ClientOptions();
            if (address != null || this.options.DeviceFolder == null) http = new Http(address ?? "", this.options);
            if (this.options.DeviceFolder != null) device = new Device(http, this.options, dispatcher);
        }

        private Http Server => http ?? throw new GridstepException("unreachable", "this client has no server; it plays only with Device");

        private Device OnDevice => device ?? throw new GridstepException("no_engine", "to play on the device, give the client a DeviceFolder");

        /// <summary>Takes in what has arrived, and reconnects where that is due.</summary>
        public void Update()
        {
            if (isUpdating) throw new InvalidOperationException("Update can't be called from one of its own callbacks");
            isUpdating = true;
            try
            {
                dispatcher.Run();
                device?.Update();
                for (int i = 0; i < sessions.Count; i++) sessions[i].Update();
                sessions.RemoveAll(static session => session.Status is SessionStatus.Ended or SessionStatus.Closed);
                dispatcher.Run();
            }
            finally
            {
                isUpdating = false;
            }
        }

        /// <summary>For a program with no game loop: calls <see cref="Update"/> until the task is done.</summary>
        public void Run(Task task)
        {
            for (Update(); !task.IsCompleted; Update()) Thread.Sleep(1);
            task.GetAwaiter().GetResult();
        }

        /// <inheritdoc cref="Run(Task)"/>
        public T Run<T>(Task<T> task)
        {
            Run((Task)task);
            return task.Result;
        }

        /// <summary>Starts a session and takes seat 0.</summary>
        public Task<Session> CreateAsync(CreateOptions session, CancellationToken cancellation = default) =>
            OpenAsync(WithRetryKey(session.ToRequest()), null, cancellation, session.Device);

        /// <summary>Waits for opponents, through restarts of the server too. Cancelling withdraws.</summary>
        public Task<Session> MatchAsync(MatchOptions match, CancellationToken cancellation = default) =>
            OpenAsync(WithRetryKey(match.ToRequest()), match.OnQueued, cancellation);

        /// <summary>Takes the next free seat, or one's own back: with its token, or as the same player.</summary>
        public Task<Session> JoinAsync(string id, string? token = null, CancellationToken cancellation = default) =>
            OpenAsync(JoinRequest(id, token, recap: null), null, cancellation, device?.Has(id) == true);

        /// <summary>The same, and the moves that others have made since this seat's last are played again.</summary>
        public Task<Session> JoinWithRecapAsync(string id, string? token = null, CancellationToken cancellation = default) =>
            OpenAsync(JoinRequest(id, token, recap: true), null, cancellation);

        /// <summary>Joins as a spectator.</summary>
        public Task<Session> WatchAsync(string id, CancellationToken cancellation = default) =>
            OpenAsync(new JObject { ["type"] = "join", ["session"] = id, ["spectate"] = true }, null, cancellation);

        /// <summary>The games that the server has. With a device folder, it gives the last list while the server can't be reached.</summary>
        public Task<IReadOnlyList<GameInfo>> GetGamesAsync(CancellationToken cancellation = default) => Settle(async () =>
        {
            JObject list;
            try
            {
                list = await Server.GetAsync("/games", Json.Parse, cancellation);
            }
            catch (GridstepException) when (device != null)
            {
                list = device.KnownGames();
            }
            return list.List("games", game => new GameInfo(game));
        }, cancellation);

        /// <summary>What the player has done in each level of a game, as far as the server knows.</summary>
        public Task<IReadOnlyList<LevelProgress>> GetLevelsAsync(string game, CancellationToken cancellation = default) =>
            GetAsync("/me/levels", Query(("game", game)), body => Json.Parse(body).List("levels", row => new LevelProgress(row)), cancellation);

        /// <summary>
        /// Uploads the ended sessions that the server lacks, and fetches the current scripts and levels. The client also does so by itself.
        /// It gives the summaries that are new since the last call, and fails if anything has to wait.
        /// </summary>
        public Task<IReadOnlyList<Summary>> SyncAsync(CancellationToken cancellation = default) => Settle(() => OnDevice.SyncAsync(), cancellation);

        /// <summary>The player's sessions on this device, newest first.</summary>
        public Task<IReadOnlyList<DeviceSession>> GetDeviceSessionsAsync(CancellationToken cancellation = default) =>
            Settle(() => OnDevice.GetSessionsAsync(), cancellation);

        /// <summary>Deletes one of those, whether or not the server has it.</summary>
        public void Forget(string id) => OnDevice.Forget(id);

        /// <summary>A session's recording, as JSON Lines. With <paramref name="frames"/>, in the full form.</summary>
        public Task<string> GetRecordingAsync(string id, bool frames = false, CancellationToken cancellation = default) =>
            device?.Has(id) == true ? Settle(() => Task.FromResult(device.RecordingOf(id, frames)), cancellation) :
            GetAsync($"/sessions/{Uri.EscapeDataString(id)}/replay", Query(("frames", frames ? "1" : null)), body => body, cancellation);

        /// <summary>A page of the player's own sessions, newest first. <paramref name="after"/> takes the <c>Next</c> of the page before.</summary>
        public Task<(IReadOnlyList<Summary> Sessions, string? Next)> GetSessionsAsync(
            string? game = null, string? state = null, int? limit = null, string? after = null, CancellationToken cancellation = default) =>
            GetSummariesAsync(Query(("game", game), ("state", state), ("limit", limit), ("after", after)), cancellation);

        /// <summary>The same for the games over days that wait for the player.</summary>
        public Task<(IReadOnlyList<Summary> Sessions, string? Next)> GetMyTurnsAsync(
            int? limit = null, string? after = null, CancellationToken cancellation = default) =>
            GetSummariesAsync(Query(("turn", "mine"), ("limit", limit), ("after", after)), cancellation);

        /// <summary>A contest's terms.</summary>
        public Task<Contest> GetContestAsync(string name, CancellationToken cancellation = default) =>
            GetAsync($"/contests/{Uri.EscapeDataString(name)}", Query(), body => new Contest(Json.Parse(body)), cancellation);

        /// <summary>The top rows of a contest, or those <paramref name="around"/> a player.</summary>
        public Task<Leaderboard> GetLeaderboardAsync(
            string contest, int? limit = null, string? around = null, CancellationToken cancellation = default) =>
            GetRowsAsync(contest, Query(("limit", limit), ("around", around)), cancellation);

        /// <summary>The rows that follow a page. <paramref name="after"/> takes its <c>Next</c>.</summary>
        public Task<Leaderboard> GetLeaderboardAfterAsync(
            string contest, string after, int? limit = null, CancellationToken cancellation = default) =>
            GetRowsAsync(contest, Query(("limit", limit), ("after", after)), cancellation);

        /// <summary>Leaves every session. Their open tasks fail.</summary>
        public void Dispose()
        {
            foreach (Session session in sessions) session.Leave();
            device?.Dispose();
            if (!isUpdating) dispatcher.Run();
        }

        private static JObject JoinRequest(string id, string? token, bool? recap)
        {
            var request = new JObject { ["type"] = "join", ["session"] = id, ["token"] = token, ["recap"] = recap };
            return token == null ? WithRetryKey(request) : request;
        }

        // With it, a request that is sent again gets the same seat.
        private static JObject WithRetryKey(JObject request)
        {
            request["retry_key"] = RandomHex(16);
            return request;
        }

        private static string RandomHex(int count)
        {
            var bytes = new byte[count];
            RandomNumberGenerator.Fill(bytes);
            return string.Concat(bytes.Select(part => part.ToString("x2", CultureInfo.InvariantCulture)));
        }

        private Task<Session> OpenAsync(JObject request, Action? onQueued, CancellationToken cancellation, bool isOnDevice = false)
        {
            if (cancellation.IsCancellationRequested) return Task.FromCanceled<Session>(cancellation);
            // In a cluster, this leads all of a session's clients to one node.
            string route = string.Concat(((string?)request["session"] ?? RandomHex(2)).Take(4));
            var address = new Uri(isOnDevice ? "ws://device" : $"ws{Server.Root["http".Length..]}/ws?route={Uri.EscapeDataString(route)}");
            var session = new Session(address, request.WithoutNulls(), onQueued, isOnDevice ? OnDevice.LinkOptions : options, dispatcher, cancellation);
            sessions.Add(session);
            return session.Opened;
        }

        private Task<(IReadOnlyList<Summary> Sessions, string? Next)> GetSummariesAsync(Func<string?, string> query, CancellationToken cancellation) =>
            GetAsync("/me/sessions", query, body =>
            {
                JObject page = Json.Parse(body);
                return (page.List("sessions", summary => new Summary(summary)), (string?)page["next"]);
            }, cancellation);

        private Task<Leaderboard> GetRowsAsync(string contest, Func<string?, string> query, CancellationToken cancellation) =>
            GetAsync($"/contests/{Uri.EscapeDataString(contest)}/leaderboard", query, body => new Leaderboard(Json.Parse(body)), cancellation);

        // It gives the query's text, once the access token is known.
        private static Func<string?, string> Query(params (string Name, object? Value)[] parameters) => auth =>
            "?" + string.Join("&", parameters.Append((Name: "auth", Value: auth))
                .Where(parameter => parameter.Value != null)
                .Select(parameter => $"{parameter.Name}={Uri.EscapeDataString(Convert.ToString(parameter.Value, CultureInfo.InvariantCulture))}"));

        private Task<T> GetAsync<T>(string path, Func<string?, string> query, Func<string, T> read, CancellationToken cancellation) =>
            Settle(async () => await Server.GetAsync(path + query(await options.GetAccessTokenAsync()), read, cancellation), cancellation);

        // Has the work's task complete inside Update.
        private Task<T> Settle<T>(Func<Task<T>> work, CancellationToken cancellation)
        {
            var promise = new Promise<T>(dispatcher, cancellation);
            _ = WorkAsync();
            return promise.Task;

            async Task WorkAsync()
            {
                try
                {
                    promise.Resolve(await work());
                }
                catch (Exception error)
                {
                    if (!cancellation.IsCancellationRequested) promise.Reject(error);
                }
            }
        }
    }
}
