#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Gridstep
{
    /// <summary>An event that an input is expected to cause.</summary>
    public sealed class Preview
    {
        private Preview(MotionKind kind, long[] ids, Cell to, int ticks) => (Kind, Ids, To, Ticks) = (kind, ids, to, ticks);

        internal MotionKind Kind { get; }

        internal long[] Ids { get; }

        internal Cell To { get; }

        internal int Ticks { get; }

        /// <summary>Two pieces change places.</summary>
        public static Preview Swap(long firstId, long secondId, int ticks) => new(MotionKind.Swap, new[] { firstId, secondId }, default, ticks);

        /// <summary>A piece slides to a cell.</summary>
        public static Preview Move(long id, Cell to, int ticks) => new(MotionKind.Move, new[] { id }, to, ticks);
    }

    // Shows what a seat's inputs are expected to do, before the server has said so. Times are in milliseconds.
    internal sealed class Previews
    {
        private const double TicksPerMs = Session.TicksPerSecond / 1000.0;
        private const double GlideTicks = 8;

        private readonly List<Shift> shifts = new();

        // A piece that isn't there is left out.
        public void Start(long seq, IEnumerable<Preview> previews, BoardState state, double time)
        {
            shifts.RemoveAll(shift => !shift.IsOpen && time * TicksPerMs - (shift.Withdrawn ?? shift.Since) >= 10 * Session.TicksPerSecond);
            foreach (Preview preview in previews.Where(preview => preview.Ids.All(id => state.Find(id) != null)))
            {
                Cell[] cells = preview.Ids.Select(id => ExpectedCellOf(state.Find(id)!)).ToArray();
                for (int n = 0; n < cells.Length; n++)
                {
                    Cell way = Between(cells[n], preview.Kind == MotionKind.Swap ? cells[1 - n] : preview.To);
                    shifts.Add(new Shift { Seq = seq, Kind = preview.Kind, Id = preview.Ids[n], Way = way, Ticks = preview.Ticks, Since = time * TicksPerMs });
                }
            }
        }

        public void Follow(Frame frame, InputReport[] own, double time)
        {
            if (shifts.Count == 0) return;
            foreach (GameEvent happened in frame.Events)
            {
                foreach (var (id, kind, from, to) in Motion.PathsOf(happened))
                {
                    Shift[] open = shifts.Where(shift => shift.Id == id && shift.IsOpen).ToArray();
                    Shift? meant = open.FirstOrDefault(shift => shift.Way == Between(from, to) && own.Any(input => input.Seq == shift.Seq && input.Status == InputStatus.Applied));
                    if (meant != null) meant.Event = (frame.Tick, happened.Ticks);
                    // A board that shifts as a whole, in no time, takes the preview along.
                    else if (happened.Ticks > 0 || kind == MotionKind.Destroy) Array.ForEach(open, shift => Withdraw(shift.Seq, time));
                }
            }
        }

        // What has not come true of that input glides back.
        public void Withdraw(long seq, double time)
        {
            foreach (Shift shift in shifts.Where(shift => shift.Seq == seq && shift.IsOpen)) shift.Withdrawn = time * TicksPerMs;
        }

        public void Clear() => shifts.Clear();

        public Scene Apply(Scene scene, double time)
        {
            double now = time * TicksPerMs;
            for (int n = 0; n < shifts.Count; n++)
            {
                Shift shift = shifts[n];
                double shown = ShareOf((shift.Withdrawn ?? now) - shift.Since, shift.Ticks) * (1 - (shift.Withdrawn is double since ? ShareOf(now - since, GlideTicks) : 0));
                double drawn = shift.Event is var (tick, ticks) ? ShareOf(scene.Tick - tick, ticks) : 0;
                if (shift.Withdrawn == null ? shown == 1 && drawn == 1 : shown == 0) shifts.RemoveAt(n--);
                else scene.Shift(shift.Id, shift.Kind, shift.Way, shown, drawn, now - shift.Since);
            }
            return scene;
        }

        private static Cell Between(Cell from, Cell to) => new(to.X - from.X, to.Y - from.Y);

        private static double ShareOf(double elapsed, double length) => elapsed >= length ? 1 : Math.Max(0, elapsed) / Math.Max(length, 1);

        // Where the previews so far leave a piece.
        private Cell ExpectedCellOf(Piece piece) =>
            shifts.Where(shift => shift.Id == piece.Id && shift.IsOpen).Aggregate(piece.At, (at, shift) => new Cell(at.X + shift.Way.X, at.Y + shift.Way.Y));

        // One piece's part in a preview. It is drawn as an offset from where the piece truly is, so neither can make it jump.
        private sealed class Shift
        {
            public long Seq { get; set; }

            public MotionKind Kind { get; set; }

            public long Id { get; set; }

            public Cell Way { get; set; }

            public int Ticks { get; set; }

            // In ticks of the local clock.
            public double Since { get; set; }

            // The true one, once it has come.
            public (long Tick, int Ticks)? Event { get; set; }

            // When it began to glide back.
            public double? Withdrawn { get; set; }

            public bool IsOpen => Event == null && Withdrawn == null;
        }
    }
}
