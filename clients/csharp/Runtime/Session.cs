#nullable enable
using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace Gridstep
{
    /// <summary>How a session stands with its server.</summary>
    public enum SessionStatus
    {
        /// <summary>It is dialling again. Commands wait.</summary>
        Reconnecting,

        /// <summary>Frames are coming in.</summary>
        Connected,

        /// <summary>The game is over.</summary>
        Ended,

        /// <summary>It was left, or the server has refused it.</summary>
        Closed,
    }

    /// <summary>A seat in a session, or a spectator's view of one. A <see cref="Client"/> makes them.</summary>
    public sealed partial class Session : IDisposable
    {
        /// <summary>The server's tick rate.</summary>
        public const int TicksPerSecond = 60;

        /// <summary>A frame was applied to <see cref="State"/>. Each comes once and in order, through reconnects too.</summary>
        public event Action<Frame>? FrameReceived;

        /// <summary>One of this seat's inputs has a new status. Later plays of a repeating one count too.</summary>
        public event Action<InputReport>? InputReported;

        /// <summary><see cref="State"/> was replaced, since frames were skipped or not understood.</summary>
        public event Action<Snapshot>? SnapshotReceived;

        /// <summary><see cref="Status"/> has changed.</summary>
        public event Action<SessionStatus>? StatusChanged;

        /// <summary><see cref="Seats"/> was replaced.</summary>
        public event Action<IReadOnlyList<SeatInfo>>? SeatsChanged;

        /// <summary>The game is over.</summary>
        public event Action<Ending>? Ended;

        /// <summary>An error that no task reports, or one that has closed the session.</summary>
        public event Action<GridstepException>? Failed;

        /// <summary>The session's id, one's seat and its token, and the rest of <c>joined</c>.</summary>
        public SessionInfo Info => info!;

        /// <summary>How it stands with the server.</summary>
        public SessionStatus Status { get; private set; }

        /// <summary>The latest tick that the server has told of. With turns sent ahead, it may not have been drawn yet.</summary>
        public long Tick { get; private set; }

        /// <summary>The boards and stats after the latest frame.</summary>
        public BoardState State => Timeline.State;

        /// <summary>The last ten seconds.</summary>
        public Timeline Timeline => timeline!;

        /// <summary>Who is there, by seat.</summary>
        public IReadOnlyList<SeatInfo> Seats { get; private set; } = Array.Empty<SeatInfo>();

        /// <summary>The tick in which the turn times out, if it does.</summary>
        public long? Deadline { get; private set; }

        /// <summary>When the turn times out, in a game over days.</summary>
        public DateTimeOffset? DeadlineAt { get; private set; }

        /// <summary>Set once the game is over.</summary>
        public Ending? Ending { get; private set; }

        /// <summary>The inputs that have no outcome yet, oldest first.</summary>
        public IReadOnlyList<PendingInput> Pending => outbox.Pending;

        /// <summary>Completes once the input is applied or rejected. On the lockstep clock that takes a step.</summary>
        /// <param name="action">One of the wrong shape fails the task, with <c>bad_action</c>.</param>
        /// <param name="repeat">Plays it again on each turn, until another input, a cancel or a lost connection.</param>
        /// <param name="cancellation">Ends the wait alone. <see cref="Cancel"/> takes an input back.</param>
        public Task<InputReport> InputAsync(GameAction action, bool repeat = false, CancellationToken cancellation = default) =>
            Ask<InputReport>(Refusal(), outcome => outbox.Input(action, repeat, outcome), cancellation);

        /// <summary>The same, and <see cref="GetScene"/> starts the events of <paramref name="preview"/> at once. What doesn't come true glides back.</summary>
        public Task<InputReport> InputAsync(GameAction action, IEnumerable<Preview> preview, CancellationToken cancellation = default) =>
            Ask<InputReport>(Refusal(), outcome => previews.Start(outbox.Input(action, false, outcome), preview, State, options.Clock()), cancellation);

        /// <summary>Lets a lockstep session run to a tick, or by default until it is at rest. Gives the tick reached.</summary>
        public Task<long> StepAsync(long? until = null, CancellationToken cancellation = default) =>
            Ask<long>(Refusal() ?? StepRefusal(until), reached => outbox.Step(until, reached), cancellation);

        /// <summary>An input and, on the lockstep clock, the step that plays it out.</summary>
        public Task<InputReport> PlayAsync(GameAction action, CancellationToken cancellation = default)
        {
            if (!Info.IsLockstep) return InputAsync(action, false, cancellation);
            return (Refusal() ?? StepRefusal(null)) is Exception refusal ? Task.FromException<InputReport>(refusal) : PlayOutAsync();

            async Task<InputReport> PlayOutAsync()
            {
                Task<InputReport> outcome = InputAsync(action, false, cancellation);
                await Task.WhenAll(outcome, StepAsync(null, cancellation));
                return await outcome;
            }
        }

        /// <summary>Drops this seat's held and repeating input.</summary>
        public void Cancel() => Tell("cancel");

        /// <summary>Gives up.</summary>
        public void Resign() => Tell("resign");

        /// <summary>Completes when the game is over, and fails if the session is left or lost before that.</summary>
        public Task<Ending> WaitForEndAsync(CancellationToken cancellation = default)
        {
            var end = new Promise<Ending>(dispatcher, cancellation);
            if (Ending != null) end.Resolve(Ending);
            else if (closedBy != null) end.Reject(closedBy);
            else awaitedEnds.Add(end);
            return end.Task;
        }

        /// <summary>Disconnects. The seat stays its token's.</summary>
        public void Leave()
        {
            if (Ending == null && closedBy == null) Close(new GridstepException("closed", "the session was left"));
        }

        /// <inheritdoc cref="Leave"/>
        public void Dispose() => Leave();

        /// <summary>What to draw now. Call it once a frame: the next call fills the same object again, so that nothing is allocated.</summary>
        public Scene GetScene() =>
            previews.Apply(Timeline.At(Info.IsCorrespondence ? playhead.Follow(options.Clock(), Timeline, Horizon()) : playhead.At(options.Clock(), Horizon())), options.Clock());

        // What follows the running events is not known yet, so drawing waits for it where they end.
        private double Horizon()
        {
            long lastEnd = Math.Max(Tick, State.LastMotionEnd());
            if (Ending != null) return lastEnd + 2 * TicksPerSecond;
            if (Info.IsLockstep || Info.IsCorrespondence) return Tick;
            return Status != SessionStatus.Connected || lastEnd > Tick ? lastEnd : double.PositiveInfinity;
        }

        private Task<T> Ask<T>(Exception? refusal, Action<Promise<T>> send, CancellationToken cancellation)
        {
            if (refusal != null) return Task.FromException<T>(refusal);
            if (cancellation.IsCancellationRequested) return Task.FromCanceled<T>(cancellation);
            var answer = new Promise<T>(dispatcher, cancellation);
            send(answer);
            if (Ending != null) outbox.Ended(Ending.Tick);
            return answer.Task;
        }

        private void Tell(string type)
        {
            if (Refusal() is Exception refusal) throw refusal;
            outbox.Tell(type);
        }

        private GridstepException? Refusal() =>
            closedBy ?? (Info.Seat == null ? new GridstepException("not_allowed", "a spectator can't play") : null);

        private GridstepException? StepRefusal(long? until) => until switch
        {
            _ when !Info.IsLockstep => new GridstepException("not_allowed", "a step needs the lockstep clock"),
            null when Info.People > 1 => new GridstepException("not_allowed", "with several seats, a step needs a tick"),
            < 0 => new GridstepException("bad_message", $"a step needs a tick, not {until}"),
            _ => null,
        };
    }
}
