#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;

namespace Gridstep
{
    /// <summary>An input that has no outcome yet.</summary>
    public sealed class PendingInput
    {
        internal PendingInput(long seq, GameAction action) => (Seq, Action) = (seq, action);

        /// <summary>Its number among the seat's.</summary>
        public long Seq { get; }

        /// <summary>The move.</summary>
        public GameAction Action { get; }

        /// <summary>Whether the server has said that it waits.</summary>
        public bool IsHeld { get; internal set; }
    }

    // A seat's commands, in order, from when they are made until they are answered.
    internal sealed class Outbox
    {
        private const int MaxStep = 3600;

        private readonly List<Command> commands = new();
        private readonly List<PendingInput> pending = new();
        private readonly Action<JObject> send;
        // Is told the seq of each input that leaves.
        private readonly Action<long> settled;
        private int seat;
        private long lastSeq;
        // The last tick that the server has said this seat allowed.
        private long allowed;
        private bool isOnline;

        public Outbox(Action<JObject> send, Action<long> settled) => (this.send, this.settled) = (send, settled);

        public IReadOnlyList<PendingInput> Pending => pending;

        public long Input(GameAction action, bool repeat, Promise<InputReport> outcome)
        {
            // A copy, since it may be sent later, or again.
            pending.Add(new PendingInput(++lastSeq, action.Copy()));
            Add(new InputCommand(pending[^1], repeat, outcome));
            return lastSeq;
        }

        public void Step(long? until, Promise<long> reached) => Add(new StepCommand(until, reached));

        public void Tell(string type) => Add(new Command(type));

        public void GoOffline() => isOnline = false;

        // Sends again whatever the server didn't get.
        public void GoOnline(SessionInfo joined, long tick, bool hasSkippedFrames)
        {
            (seat, lastSeq) = (joined.Seat ?? 0, Math.Max(lastSeq, joined.LastSeq));
            int lastArrived = commands.FindLastIndex(command => command is InputCommand input && input.Seq <= joined.LastSeq);
            long asked = allowed;
            Command[] unanswered = commands.ToArray();
            for (int i = 0; i < unanswered.Length; i++)
            {
                if (unanswered[i] is StepCommand step)
                {
                    asked = Math.Max(asked, step.Until ?? 0);
                    // It arrived. Sent again as it was, it would allow one tick more.
                    if (step.Until == null && step.IsSent && joined.Allowed > asked) (step.Until, step.IsResumed) = (joined.Allowed, true);
                    step.IsSent = false;
                }
                else if (i > lastArrived) unanswered[i].IsSent = false;
                else if (unanswered[i] is InputCommand input && hasSkippedFrames) Finish(input, new InputReport(seat, input.Seq, InputStatus.Unknown, tick));
            }
            (allowed, isOnline) = (joined.Allowed, true);
            Flush();
        }

        public void Answered(InputReport report)
        {
            foreach (InputCommand input in commands.OfType<InputCommand>().ToArray())
            {
                if (input.Seq != report.Seq) continue;
                if (report.Status == InputStatus.Held) input.Input.IsHeld = true;
                else Finish(input, report);
            }
        }

        // An input that was passed over got an error, which a lost connection swallowed.
        public void PassedOver(long latestSeq)
        {
            foreach (PendingInput input in pending.Where(input => !input.IsHeld && input.Seq <= latestSeq).ToArray())
            {
                Refused(input.Seq, new GridstepException("bad_action", "the server refused this input"));
            }
        }

        public void Stepped(long tick, int busy)
        {
            // Steps are answered in the order of their ticks, and by the session's end.
            var steps = commands.OfType<StepCommand>();
            StepCommand? step = steps.FirstOrDefault(step => step.IsSent && step.Until <= tick) ?? steps.FirstOrDefault();
            if (step == null) return;
            allowed = Math.Max(allowed, tick);
            if (step.IsResumed && (busy > 0 || pending.Any(input => input.IsHeld)))
            {
                (step.Until, step.IsResumed, step.IsSent) = (null, false, false);
            }
            else
            {
                Remove(step);
                step.Reached.Resolve(tick);
            }
            Flush();
        }

        // Whether the error was about one of the inputs.
        public bool Refused(long? seq, GridstepException error)
        {
            InputCommand? input = commands.OfType<InputCommand>().FirstOrDefault(input => input.Seq == seq);
            if (input != null) Fail(input, error);
            return input != null;
        }

        public void Ended(long tick)
        {
            foreach (Command command in commands.ToArray())
            {
                if (command is InputCommand input) Finish(input, new InputReport(seat, input.Seq, InputStatus.Rejected, tick, "ended"));
                (command as StepCommand)?.Reached.Resolve(tick);
            }
            commands.Clear();
        }

        public void Abandon(GridstepException error)
        {
            foreach (Command command in commands.ToArray()) Fail(command, error);
        }

        private void Add(Command command)
        {
            commands.Add(command);
            Flush();
        }

        // Nothing passes a "settled" step. The server would make it wait anyway, and with only one under
        // way, a reconnect can tell whether that one arrived.
        private void Flush()
        {
            if (!isOnline) return;
            long reach = allowed;
            foreach (Command command in commands.ToArray())
            {
                var step = command as StepCommand;
                if (step?.Until > reach + MaxStep)
                {
                    // The server's own refusal wouldn't say which step it means.
                    Fail(step, new GridstepException("bad_message", $"a step reaches at most {MaxStep} ticks past tick {reach}, not {step.Until}"));
                    continue;
                }
                reach = Math.Max(reach, step?.Until ?? 0);
                if (!command.IsSent) send(command.ToMessage());
                command.IsSent = true;
                if (step is { Until: null } or { IsResumed: true }) break;
            }
            DropSpentCancels();
        }

        // A cancel is never acknowledged, but matters only while an input before it is unanswered.
        private void DropSpentCancels()
        {
            while (commands.FirstOrDefault() is { IsSent: true, Type: "cancel" }) commands.RemoveAt(0);
        }

        private void Finish(InputCommand input, InputReport report)
        {
            Remove(input);
            input.Outcome.Resolve(report);
        }

        private void Fail(Command command, GridstepException error)
        {
            Remove(command);
            (command as InputCommand)?.Outcome.Reject(error);
            (command as StepCommand)?.Reached.Reject(error);
        }

        private void Remove(Command command)
        {
            commands.Remove(command);
            if (command is InputCommand input && pending.Remove(input.Input)) settled(input.Seq);
            DropSpentCancels();
        }
    }
}
