#nullable enable
using System;
using System.Linq;
using System.Threading.Tasks;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Gridstep
{
    // The server's games, as this device last saw them.
    internal sealed class DeviceGames
    {
        private static readonly string[] VersionFields = { "rules", "script", "assets", "level_ids", "levels" };

        private readonly DeviceFolder folder;
        private readonly Engine engine;

        public DeviceGames(DeviceFolder folder, Engine engine) => (this.folder, this.engine) = (folder, engine);

        // Null if the server has never been reached.
        public JObject? Listed => folder.Read("games.json") is string text ? Json.Parse(text) : null;

        // Fetches the list, and the scripts that have changed.
        public async Task RefreshAsync(Func<string, Task<JObject>> get)
        {
            JObject listed = await get("/games");
            foreach (JToken game in listed.Field("games").Where(game => game.Flag("on_device") && game["script"] != null))
            {
                if (folder.Read(FileOf(game)) is string known && (string?)Json.Parse(known)["version"] == VersionOf(game)) continue;
                JObject script = await get($"/games/{Uri.EscapeDataString(game.Text("name"))}/script");
                if (script.Text("script") == game.Text("script")) script["version"] = VersionOf(game);
                folder.Write(FileOf(game), script.ToString(Formatting.None));
            }
            if (!JToken.DeepEquals(listed, Listed)) folder.Write("games.json", listed.ToString(Formatting.None));
        }

        // Has the engine play a game as the server does, since the server takes nothing else.
        public void Load(string name)
        {
            if (Named(Listed, name) is not JToken listed) return;
            if (!listed.Flag("on_device")) throw new GridstepException("not_allowed", $"{name} doesn't have on_device, so only the server plays it");
            if (Named(engine.Games(), name) is JToken own && VersionOf(own) == VersionOf(listed)) return;
            string? script = listed["script"] == null ? null : folder.Read(FileOf(listed));
            engine.AddGame(script ?? throw new GridstepException("unknown_game", $"this engine doesn't have the server's rules of {name}"), isOffered: true);
        }

        // A session keeps its script through every deploy.
        public void LoadFor(DeviceSession kept)
        {
            var digest = (string?)kept.Details["script"];
            if (digest == null || (string?)Named(engine.Games(), kept.Game)?["script"] == digest) return;
            if (folder.Read($"script-{digest}.json") is string script) engine.AddGame(script, isOffered: false);
        }

        private static JToken? Named(JObject? list, string name) => list?.Field("games").FirstOrDefault(game => game.Text("name") == name);

        private static string FileOf(JToken game) => $"game-{game.Text("name")}.json";

        private static string VersionOf(JToken game) => string.Join(",", VersionFields.Select(field => game[field]?.ToString(Formatting.None)));
    }
}
