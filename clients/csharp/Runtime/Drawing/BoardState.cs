#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Gridstep
{
    /// <summary>A copy of a session's boards and stats, kept up from its events.</summary>
    public sealed class BoardState
    {
        private readonly Dictionary<long, Piece> pieces = new();
        // Built on demand, and dropped by the next frame.
        private readonly Dictionary<(int Board, int Layer, Cell Cell), Piece> cells = new();

        internal BoardState()
        {
        }

        internal BoardState(Snapshot snapshot)
        {
            (Tick, Hash, Busy, Boards, Stats) = (snapshot.Tick, snapshot.Hash, snapshot.Busy, snapshot.Boards, snapshot.Stats);
            foreach (Piece piece in snapshot.Pieces) pieces[piece.Id] = piece;
            foreach (var (running, start) in snapshot.Running) Start(running, start, new List<Change>());
        }

        /// <summary>The latest frame's tick.</summary>
        public long Tick { get; private set; }

        /// <summary>The latest frame's hash.</summary>
        public string Hash { get; private set; } = "";

        /// <summary>The sum of the move counters.</summary>
        public int Busy { get; private set; }

        /// <summary>The boards' sizes.</summary>
        public IReadOnlyList<Board> Boards { get; private set; } = Array.Empty<Board>();

        /// <summary>Every stat.</summary>
        public ValueDictionary Stats { get; private set; } = ValueDictionary.None;

        /// <summary>Each piece, where its running event leads.</summary>
        public Dictionary<long, Piece>.ValueCollection Pieces => pieces.Values;

        internal Dictionary<long, Motion> Motions { get; } = new();

        /// <summary>The piece with that id, if it is on a board.</summary>
        public Piece? Find(long id) => pieces.GetValueOrDefault(id);

        /// <summary>The piece in that cell, if there is one.</summary>
        public Piece? At(Cell cell, int board = 0, int layer = 0)
        {
            if (cells.Count == 0)
            {
                foreach (Piece piece in Pieces) cells[(piece.Board, piece.Layer, piece.At)] = piece;
            }
            return cells.GetValueOrDefault((board, layer, cell));
        }

        internal long LastMotionEnd()
        {
            long last = 0;
            foreach (Motion motion in Motions.Values) last = Math.Max(last, motion.End);
            return last;
        }

        internal BoardState CopyFrom(BoardState other)
        {
            (Tick, Hash, Busy, Boards, Stats) = (other.Tick, other.Hash, other.Busy, other.Boards, other.Stats);
            cells.Clear();
            pieces.Clear();
            Motions.Clear();
            foreach (var (id, piece) in other.pieces) pieces[id] = piece;
            foreach (var (id, motion) in other.Motions) Motions[id] = motion;
            return this;
        }

        internal AppliedFrame Apply(Frame frame)
        {
            var changes = new List<Change>();
            foreach (var (id, _) in Motions.Where(motion => motion.Value.End < frame.Tick).ToArray()) Make(new Change(id, Find(id), null), changes);
            bool isUnderstood = true;
            foreach (GameEvent happened in frame.Events)
            {
                Start(happened, frame.Tick, changes);
                isUnderstood &= Apply(happened, changes);
            }
            var applied = new AppliedFrame(frame, changes, Stats.With(frame.Stats), isUnderstood);
            Reach(applied);
            return applied;
        }

        // The same again, from the objects that Apply made.
        internal void Replay(AppliedFrame applied)
        {
            foreach (Change change in applied.Changes) Set(change);
            Reach(applied);
        }

        private void Reach(AppliedFrame applied)
        {
            (Tick, Hash, Busy, Stats) = (applied.Frame.Tick, applied.Frame.Hash, applied.Frame.Busy, applied.Stats);
            cells.Clear();
        }

        private bool Apply(GameEvent happened, List<Change> changes)
        {
            switch (happened)
            {
                case CreateEvent create:
                    Put(create.Piece.Id, create.Piece);
                    return true;
                case DestroyEvent destroy: return Alter(destroy.Id, _ => null);
                case MoveEvent move: return Alter(move.Id, piece => piece.MovedTo(move.To));
                case SwapEvent swap: return Alter(swap.FirstId, piece => piece.MovedTo(swap.To)) && Alter(swap.SecondId, piece => piece.MovedTo(swap.From));
                case UpdateEvent update: return Alter(update.Id, piece => piece.After(update));
                default: return happened is CueEvent;
            }

            void Put(long id, Piece? piece) => Make(new Change(id, piece, Motions.GetValueOrDefault(id)), changes);

            bool Alter(long id, Func<Piece, Piece?> alter)
            {
                Piece? piece = Find(id);
                if (piece != null) Put(id, alter(piece));
                return piece != null;
            }
        }

        private void Start(GameEvent happened, long start, List<Change> changes)
        {
            foreach (var (id, kind, from, to) in Motion.PathsOf(happened))
            {
                Motion? last = Motions.GetValueOrDefault(id);
                long since = last != null && last.Kind != MotionKind.Create && last.End >= start ? last.Since : start;
                Piece? dying = kind == MotionKind.Destroy ? Find(id) : null;
                Motion? motion = happened.Ticks == 0 ? null : new Motion(kind, from, to, start, start + happened.Ticks, since, dying);
                Make(new Change(id, Find(id), motion), changes);
            }
        }

        private void Make(Change change, List<Change> changes)
        {
            Set(change);
            changes.Add(change);
        }

        private void Set(Change change)
        {
            if (change.Piece == null) pieces.Remove(change.Id);
            else pieces[change.Id] = change.Piece;
            if (change.Motion == null) Motions.Remove(change.Id);
            else Motions[change.Id] = change.Motion;
        }
    }
}
