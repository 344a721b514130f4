#nullable enable
using Newtonsoft.Json.Linq;

namespace Gridstep
{
    internal class Command
    {
        public Command(string type) => Type = type;

        public string Type { get; }

        public bool IsSent { get; set; }

        public virtual JObject ToMessage() => new() { ["type"] = Type };
    }

    internal sealed class InputCommand : Command
    {
        private readonly bool repeat;

        public InputCommand(PendingInput input, bool repeat, Promise<InputReport> outcome) : base("input") =>
            (Input, this.repeat, Outcome) = (input, repeat, outcome);

        public PendingInput Input { get; }

        public long Seq => Input.Seq;

        public Promise<InputReport> Outcome { get; }

        public override JObject ToMessage() =>
            new JObject { ["type"] = Type, ["seq"] = Seq, ["action"] = Input.Action.ToJson(), ["repeat"] = repeat ? true : null }.WithoutNulls();
    }

    internal sealed class StepCommand : Command
    {
        public StepCommand(long? until, Promise<long> reached) : base("step") => (Until, Reached) = (until, reached);

        // Null for "settled".
        public long? Until { get; set; }

        // A "settled" step that a lost connection may have cut short.
        public bool IsResumed { get; set; }

        public Promise<long> Reached { get; }

        public override JObject ToMessage() => new() { ["type"] = Type, ["until"] = Until is long tick ? tick : (JToken)"settled" };
    }
}
