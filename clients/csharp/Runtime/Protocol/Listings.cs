#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;

namespace Gridstep
{
    /// <summary>A game that the server has.</summary>
    public sealed class GameInfo
    {
        internal GameInfo(JToken json)
        {
            (Details, Name, Title, HasTurns) = ((JObject)json, json.Text("name"), json.Text("title"), json.Text("pace") == "turns");
            Letters = json.Field("letters").Cast<JProperty>().ToDictionary(letter => letter.Name, letter => (string)letter.Value!);
        }

        /// <summary>What a session is created by.</summary>
        public string Name { get; }

        /// <summary>What players know it as.</summary>
        public string Title { get; }

        /// <summary>Whether it has turns, so that they can be sent ahead.</summary>
        public bool HasTurns { get; }

        /// <summary>The piece's name for each letter, to draw a board as text.</summary>
        public IReadOnlyDictionary<string, string> Letters { get; }

        /// <summary>Its levels, in their order.</summary>
        public IReadOnlyList<string> LevelIds => Details.List("level_ids", id => (string)id!);

        /// <summary>Whether its rules are public, so that it can be played on the device.</summary>
        public bool IsOnDevice => Details.Flag("on_device");

        /// <summary>Its whole entry, with <c>seats</c>, <c>config</c>, <c>actions</c>, <c>look</c> and <c>levels</c>.</summary>
        public JObject Details { get; }
    }

    /// <summary>A running or past session of the player's.</summary>
    public sealed class Summary
    {
        internal Summary(JToken json)
        {
            (Details, Id, Game, State) = ((JObject)json, json.Text("session"), json.Text("game"), json.Text("state"));
            (Players, CreatedAt) = (json.List("players", player => (string?)player), (DateTimeOffset)json.Field("created_at"));
            Result = json["result"] is JObject result ? new GameResult(result) : null;
            (IsPractice, Turn, Deadline) = (json.Flag("practice"), json.Seats("turn"), (DateTimeOffset?)json["deadline"]);
        }

        /// <summary>The session's id.</summary>
        public string Id { get; }

        /// <summary>The game's name.</summary>
        public string Game { get; }

        /// <summary><c>waiting</c>, <c>running</c> or <c>ended</c>.</summary>
        public string State { get; }

        /// <summary>The names, by seat.</summary>
        public IReadOnlyList<string?> Players { get; }

        /// <summary>When it began.</summary>
        public DateTimeOffset CreatedAt { get; }

        /// <summary>How it came out, once it has ended.</summary>
        public GameResult? Result { get; }

        /// <summary>Whether a player chose its seed, its clock or its config, so that it doesn't count.</summary>
        public bool IsPractice { get; }

        /// <summary>The level's id, if it is one.</summary>
        public string? Level => (string?)Details["level"];

        /// <summary>Whether it was played on a device, and uploaded.</summary>
        public bool IsFromDevice => Details.Flag("device");

        /// <summary>The seats that a game over days waits for.</summary>
        public IReadOnlyList<int> Turn { get; }

        /// <summary>Until when it does.</summary>
        public DateTimeOffset? Deadline { get; }

        /// <summary>The whole summary.</summary>
        public JObject Details { get; }
    }

    /// <summary>What a player has done in one level.</summary>
    public sealed class LevelProgress
    {
        internal LevelProgress(JToken json)
        {
            (Level, Plays, Wins) = (json.Text("level"), json.IntOrZero("plays"), json.IntOrZero("wins"));
            if (json["best"] is JObject best) Best = (best.Text("session"), ValueDictionary.From(best["stats"]), best.Flag("device"));
        }

        /// <summary>The level's id.</summary>
        public string Level { get; }

        /// <summary>How often they have finished it.</summary>
        public int Plays { get; }

        /// <summary>How often they have won it.</summary>
        public int Wins { get; }

        /// <summary>The win with the highest score.</summary>
        public (string Session, ValueDictionary Stats, bool IsFromDevice)? Best { get; }
    }

    /// <summary>A contest's terms.</summary>
    public sealed class Contest
    {
        internal Contest(JToken json)
        {
            (Details, Game, RankBy) = ((JObject)json, json.Text("game"), json.Text("rank_by"));
            (ClosesAt, Attempts, Entrants) = ((DateTimeOffset)json.Field("closes_at"), json.IntOrZero("attempts"), json.IntOrZero("entrants"));
        }

        /// <summary>The game's name.</summary>
        public string Game { get; }

        /// <summary>The stat that counts.</summary>
        public string RankBy { get; }

        /// <summary>When the last attempt ends.</summary>
        public DateTimeOffset ClosesAt { get; }

        /// <summary>How many each player has.</summary>
        public int Attempts { get; }

        /// <summary>How many players are ranked.</summary>
        public int Entrants { get; }

        /// <summary>All of the terms.</summary>
        public JObject Details { get; }
    }

    /// <summary>A page of a leaderboard.</summary>
    public sealed class Leaderboard
    {
        internal Leaderboard(JToken json) =>
            (Rows, Entrants, IsFinal, Next) = (json.List("rows", row => new Ranking(row)), json.IntOrZero("entrants"), json.Flag("final"), (string?)json["next"]);

        /// <summary>The best first.</summary>
        public IReadOnlyList<Ranking> Rows { get; }

        /// <summary>How many players are ranked.</summary>
        public int Entrants { get; }

        /// <summary>Whether the contest has closed, and its last attempt has ended.</summary>
        public bool IsFinal { get; }

        /// <summary>Where the next page begins, or null on the last.</summary>
        public string? Next { get; }

        /// <summary>Gives its rows and its entrants.</summary>
        public void Deconstruct(out IReadOnlyList<Ranking> rows, out int entrants) => (rows, entrants) = (Rows, Entrants);
    }

    /// <summary>A row of a leaderboard.</summary>
    public sealed class Ranking
    {
        internal Ranking(JToken json)
        {
            (Rank, Player, Session) = (json.IntOrZero("rank"), json.Text("player"), json.Text("session"));
            var value = (long?)json["value"];
            (Value, IsConcealed) = (value ?? 0, value == null);
        }

        /// <summary>From 1.</summary>
        public int Rank { get; }

        /// <summary>The player's name.</summary>
        public string Player { get; }

        /// <summary>Their best, or 0 while that is concealed.</summary>
        public long Value { get; }

        /// <summary>Whether the value is a secret until the contest closes.</summary>
        public bool IsConcealed { get; }

        /// <summary>The id of the session in which they reached it.</summary>
        public string Session { get; }
    }
}
