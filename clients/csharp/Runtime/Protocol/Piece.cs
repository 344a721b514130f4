#nullable enable
using Newtonsoft.Json.Linq;

namespace Gridstep
{
    /// <summary>A piece as it will be once its running event has ended. A change replaces the object.</summary>
    public sealed class Piece
    {
        internal Piece(JToken json)
        {
            (Id, Board, Layer) = (json.Long("id"), json.IntOrZero("board"), json.IntOrZero("layer"));
            (Name, At, Props) = (json.Text("piece"), Cell.From(json.Field("at")), ValueDictionary.From(json["props"]));
        }

        private Piece(Piece old, string name, Cell at, ValueDictionary props) =>
            (Id, Board, Layer, Name, At, Props) = (old.Id, old.Board, old.Layer, name, at, props);

        /// <summary>It is never reused in a session.</summary>
        public long Id { get; }

        /// <summary>What it is, such as <c>red</c>.</summary>
        public string Name { get; }

        /// <summary>Its cell.</summary>
        public Cell At { get; }

        /// <summary>Its board.</summary>
        public int Board { get; }

        /// <summary>Its layer.</summary>
        public int Layer { get; }

        /// <summary>What else the game tells of it.</summary>
        public ValueDictionary Props { get; }

        internal Piece MovedTo(Cell cell) => new(this, Name, cell, Props);

        internal Piece After(UpdateEvent update) => new(this, update.Name ?? Name, At, Props.With(update.Props));
    }
}
