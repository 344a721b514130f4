#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Gridstep
{
    // Fields are read by name, never by reflection, so an ahead-of-time compiler has nothing to strip.
    internal static class Json
    {
        public static JObject Parse(string text)
        {
            // By default, a seed or a name that looks like a date would come back reformatted.
            using var reader = new JsonTextReader(new StringReader(text)) { DateParseHandling = DateParseHandling.None };
            return JObject.Load(reader);
        }

        public static JToken Field(this JToken json, string name) =>
            json[name] ?? throw new JsonException($"\"{name}\" is missing");

        public static string Text(this JToken json, string name) => (string)json.Field(name)!;

        public static long Long(this JToken json, string name) => (long)json.Field(name);

        public static int IntOrZero(this JToken json, string name) => (int?)json[name] ?? 0;

        public static bool Flag(this JToken json, string name) => (bool?)json[name] ?? false;

        public static Cell? CellOrNull(this JToken json, string name) => json[name] is JArray cell ? Cell.From(cell) : null;

        public static IReadOnlyList<T> List<T>(this JToken json, string name, Func<JToken, T> read) =>
            json[name] is JArray items ? items.Select(read).ToArray() : Array.Empty<T>();

        public static IReadOnlyList<int> Seats(this JToken json, string name) => json.List(name, seat => (int)seat);

        public static JObject WithoutNulls(this JObject json) =>
            new(json.Properties().Where(field => field.Value is not JValue { Value: null }));
    }
}
