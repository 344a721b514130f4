#nullable enable
using System;
using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Globalization;
using Newtonsoft.Json.Linq;

namespace Gridstep
{
    /// <summary>A stat or a prop: an integer, a flag or text.</summary>
    public readonly struct Value
    {
        internal Value(JToken json)
        {
            Number = json.Type == JTokenType.Integer ? (long)json : null;
            Flag = json.Type == JTokenType.Boolean ? (bool)json : null;
            Text = json.Type == JTokenType.String ? (string?)json : null;
        }

        /// <summary>Set if it is an integer.</summary>
        public long? Number { get; }

        /// <summary>Set if it is a flag.</summary>
        public bool? Flag { get; }

        /// <summary>Set if it is text.</summary>
        public string? Text { get; }

        /// <inheritdoc/>
        public override string ToString() =>
            Text ?? Number?.ToString(CultureInfo.InvariantCulture) ?? Flag switch { true => "true", false => "false", null => "" };
    }

    /// <summary>Stats or props, by name. It never changes.</summary>
    public sealed class ValueDictionary : ReadOnlyDictionary<string, Value>
    {
        internal static readonly ValueDictionary None = new(new Dictionary<string, Value>());

        private readonly Dictionary<string, Value> values;

        private ValueDictionary(Dictionary<string, Value> values) : base(values) => this.values = values;

        /// <summary>A seat's own value, or else the one that all seats share. If there is neither, nothing in the result is set.</summary>
        public Value Get(string name, int? seat = null)
        {
            // A search, since putting the key together would allocate.
            if (seat != null)
            {
                foreach (var (key, value) in values)
                {
                    bool isSeats = key.Length > name.Length && key[name.Length] == '.' && key.StartsWith(name, StringComparison.Ordinal);
                    if (isSeats && int.TryParse(key.AsSpan(name.Length + 1), out int owner) && owner == seat) return value;
                }
            }
            return values.GetValueOrDefault(name);
        }

        internal static ValueDictionary From(JToken? json)
        {
            if (json is not JObject fields) return None;
            var values = new Dictionary<string, Value>();
            foreach (var (name, value) in fields) values[name] = new Value(value!);
            return new ValueDictionary(values);
        }

        internal ValueDictionary With(ValueDictionary changes)
        {
            if (changes.Count == 0) return this;
            var merged = new Dictionary<string, Value>(values);
            foreach (var (name, value) in changes.values) merged[name] = value;
            return new ValueDictionary(merged);
        }
    }
}
