#nullable enable
using System.Collections.Generic;
using Newtonsoft.Json.Linq;

namespace Gridstep
{
    /// <summary>All that happened in one tick.</summary>
    public sealed class Frame
    {
        internal Frame(JToken json)
        {
            (Tick, Busy, Hash) = (json.Long("tick"), json.IntOrZero("busy"), json.Text("hash"));
            Events = json.List("events", GameEvent.Read);
            Inputs = json.List("inputs", input => new InputReport(input, Tick));
            Stats = ValueDictionary.From(json["stats"]);
        }

        /// <summary>Its tick.</summary>
        public long Tick { get; }

        /// <summary>The events that start in it.</summary>
        public IReadOnlyList<GameEvent> Events { get; }

        /// <summary>What became of the seats' inputs.</summary>
        public IReadOnlyList<InputReport> Inputs { get; }

        /// <summary>The stats that changed.</summary>
        public ValueDictionary Stats { get; }

        /// <summary>The sum of the move counters after it.</summary>
        public int Busy { get; }

        /// <summary>The hash over all frames so far.</summary>
        public string Hash { get; }

        /// <summary>Reads a <c>frame</c> message, or such a line of a recording.</summary>
        public static Frame Parse(string text) => new(Json.Parse(text));
    }

    /// <summary>How far an input has got.</summary>
    public enum InputStatus
    {
        /// <summary>The connection was down for so long that the frame with the answer was skipped.</summary>
        Unknown,

        /// <summary>It waits for the board to settle, or for the seat's turn.</summary>
        Held,

        /// <summary>It was played.</summary>
        Applied,

        /// <summary>It was not, and never will be.</summary>
        Rejected,
    }

    /// <summary>What became of an input.</summary>
    public sealed class InputReport
    {
        internal InputReport(int seat, long seq, InputStatus status, long tick, string? reason = null) =>
            (Seat, Seq, Status, Tick, Reason) = (seat, seq, status, tick, reason);

        internal InputReport(JToken json, long tick)
            : this(json.IntOrZero("seat"), json.Long("seq"), StatusNamed(json.Text("status")), tick, (string?)json["reason"]) =>
            IsRepeat = json.Flag("repeat");

        /// <summary>Whose input it is.</summary>
        public int Seat { get; }

        /// <summary>Its number among the seat's.</summary>
        public long Seq { get; }

        /// <summary>How far it has got.</summary>
        public InputStatus Status { get; }

        /// <summary>The tick in which it got there.</summary>
        public long Tick { get; }

        /// <summary>Why it was rejected, such as <c>illegal</c>.</summary>
        public string? Reason { get; }

        /// <summary>Whether this is a later play of a repeating input.</summary>
        public bool IsRepeat { get; }

        private static InputStatus StatusNamed(string name) => name switch
        {
            "held" => InputStatus.Held,
            "applied" => InputStatus.Applied,
            "rejected" => InputStatus.Rejected,
            _ => InputStatus.Unknown,
        };
    }
}
