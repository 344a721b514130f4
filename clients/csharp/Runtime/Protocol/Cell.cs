#nullable enable
using System;
using Newtonsoft.Json.Linq;

namespace Gridstep
{
    /// <summary>A place on a board, counted from the top left.</summary>
    public readonly struct Cell : IEquatable<Cell>
    {
        /// <summary>The cell in column <paramref name="x"/> and row <paramref name="y"/>.</summary>
        public Cell(int x, int y) => (X, Y) = (x, y);

        /// <summary>The column.</summary>
        public int X { get; }

        /// <summary>The row, counted downward.</summary>
        public int Y { get; }

        /// <summary>Lets a cell be the field of a <see cref="GameAction"/>.</summary>
        public static implicit operator JToken(Cell cell) => new JArray(cell.X, cell.Y);

        /// <summary>Whether both are the same place.</summary>
        public static bool operator ==(Cell left, Cell right) => left.Equals(right);

        /// <summary>Whether they are different places.</summary>
        public static bool operator !=(Cell left, Cell right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Cell other) => X == other.X && Y == other.Y;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Cell other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(X, Y);

        /// <inheritdoc/>
        public override string ToString() => $"[{X},{Y}]";

        internal static Cell From(JToken json) => new((int)json[0]!, (int)json[1]!);
    }
}
