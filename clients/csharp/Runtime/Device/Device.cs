#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Gridstep
{
    // Play on this device. To a session, it is a network like any other.
    internal sealed class Device : INetwork, IDisposable
    {
        private const int Replaced = 4001;

        private readonly ClientOptions options;
        private readonly DeviceGames games;
        private readonly DeviceSync sync;
        private readonly List<DeviceSocket> sockets = new();

        public Device(Http? http, ClientOptions options, Dispatcher dispatcher)
        {
            (this.options, Folder) = (options, new DeviceFolder(options.DeviceFolder!));
            games = new DeviceGames(Folder, Engine);
            sync = new DeviceSync(http, options, Folder, Engine, games, dispatcher);
            LinkOptions = new ClientOptions { Network = this, Clock = options.Clock, PingInterval = options.PingInterval, FirstRetry = options.FirstRetry };
        }

        public Engine Engine { get; } = new();

        public DeviceFolder Folder { get; }

        public ClientOptions LinkOptions { get; }

        public void Update() => sync.Update();

        public Task<IReadOnlyList<Summary>> SyncAsync() => sync.RunAsync();

        // With a list from an earlier day, a weak signal holds nobody up for long.
        public ISocket Connect(Uri address)
        {
            Task asked = Task.WhenAll(sync.Refreshed, sync.SignInAsync());
            double last = options.Clock() + (Try(() => games.Listed) == null ? 6000 : 1500);
            sockets.RemoveAll(socket => socket.CloseCode != null);
            sockets.Add(new DeviceSocket(this, () => asked.IsCompleted || options.Clock() > last, options.Clock));
            return sockets[^1];
        }

        public Task<(int Status, string Body)> GetAsync(Uri address, CancellationToken cancellation) => throw new NotSupportedException();

        // The server's as they were last seen, or else the engine's.
        public JObject KnownGames() => games.Listed ?? Engine.Games();

        public async Task<IReadOnlyList<DeviceSession>> GetSessionsAsync()
        {
            await Task.WhenAny(sync.SignInAsync(), Task.Delay(1000));
            return sync.SessionsOf(sync.Player);
        }

        public bool Has(string id) => Try(() => Folder.Find(id)) != null;

        public void Forget(string id)
        {
            if (Has(id)) Folder.Remove(new[] { Take(id) });
        }

        public string RecordingOf(string id, bool frames)
        {
            games.LoadFor(Find(id));
            return Engine.Recording(SocketOf(id)?.Log ?? Folder.LogOf(id), frames);
        }

        // From the session that has it open, if one does.
        public DeviceSession Take(string id)
        {
            DeviceSession kept = Find(id);
            SocketOf(id)?.Close(Replaced);
            games.LoadFor(kept);
            return kept;
        }

        public void Prepare(JObject request)
        {
            if (request["from"] is JObject from && (string?)from["session"] is string id && Has(id))
            {
                from.Remove("session");
                from["recording"] = RecordingOf(id, frames: false);
            }
            else if ((string?)request["game"] is string game) games.Load(game);
        }

        public DeviceSession Begin(JObject joined, bool isPlayedOn)
        {
            var digest = (string?)joined["script"];
            if (digest != null && Folder.Read($"script-{digest}.json") == null) Folder.Write($"script-{digest}.json", Engine.Script(digest));
            var kept = new JObject { ["player"] = sync.Player, ["created_at"] = DateTime.UtcNow.ToString("o", CultureInfo.InvariantCulture), ["played_on"] = isPlayedOn };
            foreach (string field in "session game level script clock".Split(' ')) kept[field] = joined[field];
            return Folder.Keep(kept);
        }

        public DeviceSession End(DeviceSession kept, JToken result)
        {
            DeviceSession ended = Folder.Keep(Folder.Find(kept.Id) ?? kept, "result", result);
            sync.RunSoon();
            return ended;
        }

        public void MakeRoom() => Try(() =>
        {
            Folder.RemoveOld(0);
            return Folder;
        });

        public void Dispose()
        {
            sync.Stop();
            sockets.ForEach(socket => socket.Dispose());
            Engine.Dispose();
        }

        private static T? Try<T>(Func<T?> use) where T : class
        {
            try
            {
                return use();
            }
            catch (GridstepException)
            {
                return null;
            }
        }

        private DeviceSession Find(string id)
        {
            DeviceSession kept = Folder.Find(id) ?? throw new GridstepException("unknown_session", $"this device has no session {id}");
            return kept.Player == null || kept.Player == sync.Player ? kept : throw new GridstepException("not_allowed", "this session is another player's");
        }

        private DeviceSocket? SocketOf(string id) => sockets.FirstOrDefault(socket => socket.CloseCode == null && socket.Kept?.Id == id);
    }
}
