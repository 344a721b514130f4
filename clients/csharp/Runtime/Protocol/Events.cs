#nullable enable
using Newtonsoft.Json.Linq;

namespace Gridstep
{
    /// <summary>Something that happened on a board. One of exactly this type is of a kind that this library doesn't know.</summary>
    public class GameEvent
    {
        internal GameEvent(JToken json) =>
            (Kind, Board, Layer, Ticks) = (json.Text("kind"), json.IntOrZero("board"), json.IntOrZero("layer"), json.IntOrZero("ticks"));

        /// <summary>Its kind, as the server names it.</summary>
        public string Kind { get; }

        /// <summary>The board that it happens on.</summary>
        public int Board { get; }

        /// <summary>The layer that it happens on.</summary>
        public int Layer { get; }

        /// <summary>How long it takes. With 0, it is a jump.</summary>
        public int Ticks { get; }

        internal static GameEvent Read(JToken json) => json.Text("kind") switch
        {
            "create" => new CreateEvent(json),
            "destroy" => new DestroyEvent(json),
            "move" => new MoveEvent(json),
            "swap" => new SwapEvent(json),
            "update" => new UpdateEvent(json),
            "cue" => new CueEvent(json),
            _ => new GameEvent(json),
        };
    }

    /// <summary>A piece appears.</summary>
    public sealed class CreateEvent : GameEvent
    {
        internal CreateEvent(JToken json) : base(json) => Piece = new Piece(json);

        /// <summary>The new piece.</summary>
        public Piece Piece { get; }
    }

    /// <summary>A piece vanishes.</summary>
    public sealed class DestroyEvent : GameEvent
    {
        internal DestroyEvent(JToken json) : base(json) =>
            (Id, At, To) = (json.Long("id"), Cell.From(json.Field("at")), json.CellOrNull("to"));

        /// <summary>The piece.</summary>
        public long Id { get; }

        /// <summary>Where it stood.</summary>
        public Cell At { get; }

        /// <summary>Where it slides as it goes, if it does.</summary>
        public Cell? To { get; }
    }

    /// <summary>A piece slides to another cell.</summary>
    public sealed class MoveEvent : GameEvent
    {
        internal MoveEvent(JToken json) : base(json) =>
            (Id, From, To) = (json.Long("id"), Cell.From(json.Field("from")), Cell.From(json.Field("to")));

        /// <summary>The piece.</summary>
        public long Id { get; }

        /// <summary>Where it starts.</summary>
        public Cell From { get; }

        /// <summary>Where it arrives.</summary>
        public Cell To { get; }
    }

    /// <summary>Two pieces change places.</summary>
    public sealed class SwapEvent : GameEvent
    {
        internal SwapEvent(JToken json) : base(json)
        {
            JToken ids = json.Field("ids");
            (FirstId, SecondId) = ((long)ids[0]!, (long)ids[1]!);
            (From, To) = (Cell.From(json.Field("from")), Cell.From(json.Field("to")));
        }

        /// <summary>The piece that stood on <see cref="From"/>.</summary>
        public long FirstId { get; }

        /// <summary>The piece that stood on <see cref="To"/>.</summary>
        public long SecondId { get; }

        /// <summary>Where the first starts.</summary>
        public Cell From { get; }

        /// <summary>Where the first arrives.</summary>
        public Cell To { get; }
    }

    /// <summary>A piece changes, at once.</summary>
    public sealed class UpdateEvent : GameEvent
    {
        internal UpdateEvent(JToken json) : base(json) =>
            (Id, Name, Props) = (json.Long("id"), (string?)json["piece"], ValueDictionary.From(json["props"]));

        /// <summary>The piece.</summary>
        public long Id { get; }

        /// <summary>Its new name, if it has one.</summary>
        public string? Name { get; }

        /// <summary>The props that changed.</summary>
        public ValueDictionary Props { get; }
    }

    /// <summary>A hint for sound and effects. It changes nothing.</summary>
    public sealed class CueEvent : GameEvent
    {
        internal CueEvent(JToken json) : base(json) =>
            (Name, Value, At) = (json.Text("name"), (long?)json["value"], json.CellOrNull("at"));

        /// <summary>What it tells of, such as <c>chain</c>.</summary>
        public string Name { get; }

        /// <summary>Its number, if it has one.</summary>
        public long? Value { get; }

        /// <summary>Its place, if it has one.</summary>
        public Cell? At { get; }
    }
}
