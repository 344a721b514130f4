#nullable enable
using System;
using System.Collections.Generic;

namespace Gridstep
{
    /// <summary>Where and how to draw a piece at one moment.</summary>
    public readonly struct Pose
    {
        internal Pose(Piece piece, Motion? motion, double tick)
        {
            (Piece, X, Y, Scale, Motion, Progress, Walked) = (piece, piece.At.X, piece.At.Y, 1, MotionKind.None, 1, null);
            if (motion == null || tick >= motion.End) return;
            (Motion, Progress) = (motion.Kind, (float)((tick - motion.Start) / (motion.End - motion.Start)));
            X = motion.From.X + (motion.To.X - motion.From.X) * Progress;
            Y = motion.From.Y + (motion.To.Y - motion.From.Y) * Progress;
            if (Motion == MotionKind.Create) Scale = Progress;
            else if (Motion == MotionKind.Destroy) Scale = 1 - Progress;
            else Walked = (float)(tick - motion.Since);
        }

        // As a preview has it, of which `shown` has run, while `drawn` of its true event has.
        internal Pose(Pose truth, MotionKind kind, Cell way, double shown, double drawn, double elapsed)
        {
            this = truth;
            (X, Y) = (X + (float)(way.X * (shown - drawn)), Y + (float)(way.Y * (shown - drawn)));
            if (Motion != MotionKind.None && drawn is 0 or 1) return;
            (Motion, Progress, Walked) = (kind, (float)shown, shown < 1 ? (float)Math.Max(0, elapsed) : null);
        }

        /// <summary>The piece.</summary>
        public Piece Piece { get; }

        /// <summary>In cells, with a fraction while it slides.</summary>
        public float X { get; }

        /// <summary>In cells, downward.</summary>
        public float Y { get; }

        /// <summary>From 0 to 1: a create grows and a destroy shrinks.</summary>
        public float Scale { get; }

        /// <summary>The kind of its running event.</summary>
        public MotionKind Motion { get; }

        /// <summary>How far that event has got, from 0 to 1.</summary>
        public float Progress { get; }

        /// <summary>Ticks since it set off, over moves that follow without a pause. Null while it stands.</summary>
        public float? Walked { get; }
    }

    /// <summary>All there is to draw at one moment. Its timeline fills it again for the next.</summary>
    public sealed class Scene
    {
        private readonly BoardState state;
        private Pose[] poses = Array.Empty<Pose>();
        private int count;

        internal Scene(BoardState state) => this.state = state;

        /// <summary>The moment, with a fraction.</summary>
        public double Tick { get; private set; }

        /// <summary>Each piece, in no fixed order. Those that are vanishing come last.</summary>
        public ArraySegment<Pose> Poses => new(poses, 0, count);

        /// <summary>The boards' sizes.</summary>
        public IReadOnlyList<Board> Boards => state.Boards;

        /// <summary>The stats at that moment.</summary>
        public ValueDictionary Stats => state.Stats;

        /// <summary>The sum of the move counters at that moment.</summary>
        public int Busy => state.Busy;

        /// <summary>The hash of the latest frame up to that moment.</summary>
        public string Hash => state.Hash;

        internal void Shift(long id, MotionKind kind, Cell way, double shown, double drawn, double elapsed)
        {
            for (int n = 0; n < count; n++)
            {
                if (poses[n].Piece.Id == id) poses[n] = new Pose(poses[n], kind, way, shown, drawn, elapsed);
            }
        }

        internal Scene PoseAt(double tick)
        {
            int most = state.Pieces.Count + state.Motions.Count;
            if (poses.Length < most) poses = new Pose[2 * most];
            (Tick, count) = (tick, 0);
            foreach (Piece piece in state.Pieces) poses[count++] = new Pose(piece, state.Motions.GetValueOrDefault(piece.Id), tick);
            foreach (Motion motion in state.Motions.Values)
            {
                if (motion.Dying != null && tick < motion.End) poses[count++] = new Pose(motion.Dying, motion, tick);
            }
            return this;
        }
    }
}
