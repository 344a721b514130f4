#nullable enable
using System;
using Newtonsoft.Json.Linq;

namespace Gridstep
{
    /// <summary>A move: <c>new GameAction("swap") { ["from"] = a, ["to"] = b }</c>.</summary>
    public sealed class GameAction
    {
        private readonly JObject fields;

        /// <summary>An action of one of the game's kinds.</summary>
        public GameAction(string kind) => fields = new JObject { ["kind"] = kind };

        private GameAction(JObject fields) => this.fields = fields;

        /// <summary>A field: a number, text, a flag, a <see cref="Cell"/> or a <see cref="JArray"/>.</summary>
        public JToken? this[string field]
        {
            get => fields[field];
            set => fields[field] = value;
        }

        /// <summary>Reads an action as the protocol writes it.</summary>
        public static GameAction Parse(string text) => new(Json.Parse(text));

        internal GameAction Copy() => new(ToJson());

        internal JObject ToJson() => (JObject)fields.DeepClone();
    }

    /// <summary>What both a new session and a match may ask for. What is null is left to the server.</summary>
    public abstract class SessionOptions
    {
        /// <summary>The game's name.</summary>
        public string? Game { get; set; }

        /// <summary>How many play, with the bots.</summary>
        public int? Seats { get; set; }

        /// <summary>The game's settings.</summary>
        public JObject? Config { get; set; }

        /// <summary>One of the game's <see cref="GameInfo.LevelIds"/>, in place of <see cref="Config"/>.</summary>
        public string? Level { get; set; }

        /// <summary>In ticks.</summary>
        public int? TurnTimeout { get; set; }

        /// <summary>Has each turn sent at once. For a game with turns, in real time.</summary>
        public bool Ahead { get; set; }

        /// <summary>Has the game played over days, with so long for each move.</summary>
        public TimeSpan? MoveTime { get; set; }

        private protected JObject Request(string type) => new()
        {
            ["type"] = type,
            ["game"] = Game,
            ["seats"] = Seats,
            ["config"] = Config?.DeepClone(),
            ["level"] = Level,
            ["turn_timeout"] = TurnTimeout,
            ["clock"] = MoveTime == null ? null : "correspondence",
            ["move_time"] = (long?)MoveTime?.TotalSeconds,
            ["ahead"] = Ahead ? true : null,
        };
    }

    /// <summary>A new session: of a <see cref="SessionOptions.Game"/>, in a <see cref="Contest"/>, or <see cref="From"/> a recording.</summary>
    public sealed class CreateOptions : SessionOptions
    {
        /// <summary>Without one, the server draws a secret one.</summary>
        public string? Seed { get; set; }

        /// <summary>Lets time pass only by <see cref="Session.StepAsync"/>, for bots and tests.</summary>
        public bool Lockstep { get; set; }

        /// <summary>How many of the last seats they play.</summary>
        public int? Bots { get; set; }

        /// <summary>Plays it here, with the engine. The client needs a <see cref="ClientOptions.DeviceFolder"/>.</summary>
        public bool Device { get; set; }

        /// <summary>The contest to make an attempt at.</summary>
        public string? Contest { get; set; }

        /// <summary>What to play on from: a session's id or a recording's text, and a tick.</summary>
        public (string? Session, string? Recording, long Tick)? From { get; set; }

        internal JObject ToRequest()
        {
            JObject request = Request("create");
            (request["seed"], request["bots"], request["contest"]) = (Seed, Bots, Contest);
            if (Lockstep) request["clock"] = "lockstep";
            if (From is var (session, recording, tick))
            {
                request["from"] = new JObject { ["session"] = session, ["recording"] = recording, ["tick"] = tick }.WithoutNulls();
            }
            return request;
        }
    }

    /// <summary>Whom to wait for.</summary>
    public sealed class MatchOptions : SessionOptions
    {
        /// <summary>Any text. Those who give the same, and agree on all else, are matched.</summary>
        public string? Pool { get; set; }

        /// <summary>A code. Those who give the same are matched, on the terms of the first.</summary>
        public string? Room { get; set; }

        /// <summary>Ticks of waiting, after which bots take the empty seats.</summary>
        public int? BotsAfter { get; set; }

        /// <summary>Called each time that the server has put the player in line.</summary>
        public Action? OnQueued { get; set; }

        internal JObject ToRequest()
        {
            JObject request = Request("match");
            (request["pool"], request["room"], request["bots_after"]) = (Pool, Room, BotsAfter);
            return request;
        }
    }
}
