#nullable enable
using System;
using Newtonsoft.Json.Linq;

namespace Gridstep
{
    /// <summary>A session that has been played on this device.</summary>
    public sealed class DeviceSession
    {
        internal DeviceSession(JObject json) => Details = json;

        /// <summary>Its id here. The server gives it another.</summary>
        public string Id => Details.Text("session");

        /// <summary>The game's name.</summary>
        public string Game => Details.Text("game");

        /// <summary>The level's id, if it is one.</summary>
        public string? Level => (string?)Details["level"];

        /// <summary>Null if nobody had signed in yet.</summary>
        public string? Player => (string?)Details["player"];

        /// <summary>When it began.</summary>
        public DateTimeOffset CreatedAt => (DateTimeOffset)Details.Field("created_at");

        /// <summary>How it came out, once it has ended.</summary>
        public GameResult? Result => Details["result"] is JObject result ? new GameResult(result) : null;

        /// <summary>The server's, once it has been uploaded.</summary>
        public Summary? Summary => Details["summary"] is JObject summary ? new Summary(summary) : null;

        /// <summary>Why the server didn't take it.</summary>
        public GridstepException? Refusal => Details["refusal"] is JObject refusal ? new GridstepException(refusal.Text("code"), refusal.Text("message")) : null;

        /// <summary>Whether it has ended, and the server lacks it. One that was played on from a recording is never uploaded.</summary>
        public bool AwaitsUpload => Details["result"] != null && Details["summary"] == null && !Details.Flag("played_on");

        internal JObject Details { get; }
    }
}
