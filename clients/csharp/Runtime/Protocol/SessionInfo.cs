#nullable enable
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;

namespace Gridstep
{
    /// <summary>What the server tells of a session on joining it.</summary>
    public sealed class SessionInfo
    {
        internal SessionInfo(JObject json, string? knownToken)
        {
            (Message, Id, Game) = (json, json.Text("session"), json.Text("game"));
            (Seat, Token, Board) = ((int?)json["seat"], (string?)json["token"] ?? knownToken, json.IntOrZero("board"));
            (SeatCount, Bots) = (json.IntOrZero("seats"), json.Seats("bots"));
            (IsLockstep, IsAhead, HasSecrets) = (json.Text("clock") == "lockstep", json.Flag("ahead"), json.Flag("secrets"));
            IsCorrespondence = json.Text("clock") == "correspondence";
            (LastSeq, Allowed, Now) = ((long?)json["last_seq"] ?? 0, (long?)json["allowed"] ?? 0, (long?)json["now"]);
        }

        /// <summary>The session's id, with which others join or watch it.</summary>
        public string Id { get; }

        /// <summary>The game's name.</summary>
        public string Game { get; }

        /// <summary>The level's id, if it is one.</summary>
        public string? Level => (string?)Message["level"];

        /// <summary>One's own seat, or null for a spectator.</summary>
        public int? Seat { get; }

        /// <summary>Takes the seat back. Keep it secret.</summary>
        public string? Token { get; }

        /// <summary>The seat's board.</summary>
        public int Board { get; }

        /// <summary>How many seats there are.</summary>
        public int SeatCount { get; }

        /// <summary>The seats that bots play.</summary>
        public IReadOnlyList<int> Bots { get; }

        /// <summary>Whether time passes only by <see cref="Session.StepAsync"/>.</summary>
        public bool IsLockstep { get; }

        /// <summary>Whether it is played over days.</summary>
        public bool IsCorrespondence { get; }

        /// <summary>Whether each turn is sent at once.</summary>
        public bool IsAhead { get; }

        /// <summary>Whether frames and snapshots are this seat's view alone.</summary>
        public bool HasSecrets { get; }

        /// <summary>The whole <c>joined</c> message, with <c>config</c>, <c>rules</c> and the rest.</summary>
        public JObject Message { get; }

        internal long LastSeq { get; }

        internal long Allowed { get; }

        internal long? Now { get; }

        internal int People => SeatCount - Bots.Count;
    }

    /// <summary>Whether somebody sits in a seat.</summary>
    public enum Presence
    {
        /// <summary>Nobody has taken it.</summary>
        Free,

        /// <summary>Its player is there.</summary>
        Connected,

        /// <summary>Its player has gone, and may come back.</summary>
        Away,
    }

    /// <summary>Who has a seat, and whether they still play.</summary>
    public sealed class SeatInfo
    {
        private SeatInfo(JToken json, int seat)
        {
            Presence = (string?)json.Field("presence")[seat] switch { "connected" => Presence.Connected, "away" => Presence.Away, _ => Presence.Free };
            Player = (string?)json["players"]?.ElementAtOrDefault(seat);
            Name = (string?)json["names"]?.ElementAtOrDefault(seat);
            (IsOut, HasResigned) = (json.Seats("out").Contains(seat), json.Seats("resigned").Contains(seat));
        }

        /// <summary>Whether they are there.</summary>
        public Presence Presence { get; }

        /// <summary>Their name, where the server knows it.</summary>
        public string? Player { get; }

        /// <summary>What their token calls them, in its claim <c>name</c>.</summary>
        public string? Name { get; }

        /// <summary>Whether the seat no longer plays.</summary>
        public bool IsOut { get; }

        /// <summary>Whether that is because it gave up.</summary>
        public bool HasResigned { get; }

        internal static SeatInfo[] ReadAll(JToken json) => json.Field("presence").Select((_, seat) => new SeatInfo(json, seat)).ToArray();
    }
}
