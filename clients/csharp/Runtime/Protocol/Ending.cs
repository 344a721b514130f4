#nullable enable
using System.Collections.Generic;
using Newtonsoft.Json.Linq;

namespace Gridstep
{
    /// <summary>How a game came out.</summary>
    public sealed class GameResult
    {
        internal GameResult(JToken json) =>
            (Reason, Stats, Winners) = (json.Text("reason"), ValueDictionary.From(json["stats"]), json.Seats("winners"));

        /// <summary>Why it ended, such as <c>resigned</c>.</summary>
        public string Reason { get; }

        /// <summary>The last stats.</summary>
        public ValueDictionary Stats { get; }

        /// <summary>The seats that won, if any did.</summary>
        public IReadOnlyList<int> Winners { get; }
    }

    /// <summary>The end of a session.</summary>
    public sealed class Ending
    {
        internal Ending(JToken json)
        {
            (Tick, Hash, Result) = (json.Long("tick"), json.Text("hash"), new GameResult(json.Field("result")));
            (Seed, SignedResult) = ((string?)json["seed"], (string?)json["signed_result"]);
        }

        /// <summary>The last tick.</summary>
        public long Tick { get; }

        /// <summary>The last frame's hash.</summary>
        public string Hash { get; }

        /// <summary>How it came out.</summary>
        public GameResult Result { get; }

        /// <summary>The seed. An attempt has none while its contest is open.</summary>
        public string? Seed { get; }

        /// <summary>Proof for a backend, from a server that asks for access tokens.</summary>
        public string? SignedResult { get; }
    }
}
