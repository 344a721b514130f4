#nullable enable
using System.Collections.Generic;
using Newtonsoft.Json.Linq;

namespace Gridstep
{
    /// <summary>The whole state at one tick.</summary>
    public sealed class Snapshot
    {
        internal Snapshot(JToken json)
        {
            (Tick, Busy, Hash) = (json.Long("tick"), json.IntOrZero("busy"), json.Text("hash"));
            Boards = json.List("boards", board => new Board(board));
            Pieces = json.List("pieces", piece => new Piece(piece));
            Stats = ValueDictionary.From(json["stats"]);
            Running = json.List("running", running => (GameEvent.Read(running), running.Long("start")));
        }

        /// <summary>Its tick.</summary>
        public long Tick { get; }

        /// <summary>The sum of the move counters.</summary>
        public int Busy { get; }

        /// <summary>The hash over all frames so far.</summary>
        public string Hash { get; }

        /// <summary>The boards' sizes.</summary>
        public IReadOnlyList<Board> Boards { get; }

        /// <summary>The sum of all events so far.</summary>
        public IReadOnlyList<Piece> Pieces { get; }

        /// <summary>Every stat.</summary>
        public ValueDictionary Stats { get; }

        /// <summary>The events that have not ended, each with its first tick.</summary>
        public IReadOnlyList<(GameEvent Event, long Start)> Running { get; }

        /// <summary>Reads the <c>snapshot</c> field of a message.</summary>
        public static Snapshot Parse(string text) => new(Json.Parse(text));
    }

    /// <summary>The size of a board.</summary>
    public sealed class Board
    {
        internal Board(JToken json) =>
            (Width, Height, Layers, HiddenRows) = (json.IntOrZero("width"), json.IntOrZero("height"), (int?)json["layers"] ?? 1, json.IntOrZero("hidden_rows"));

        /// <summary>In cells.</summary>
        public int Width { get; }

        /// <summary>In cells, with the hidden rows.</summary>
        public int Height { get; }

        /// <summary>How many pieces a cell can hold, one above the other.</summary>
        public int Layers { get; }

        /// <summary>How many rows at the top are not drawn.</summary>
        public int HiddenRows { get; }
    }
}
