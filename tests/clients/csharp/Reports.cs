using System.Collections.Generic;
using System.IO;
using System.Linq;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Gridstep.Checks
{
    // The library's types, in the shapes that the transcripts use.
    internal static class Reports
    {
        public static JObject Parse(string text) =>
            JObject.Load(new JsonTextReader(new StringReader(text)) { DateParseHandling = DateParseHandling.None });

        public static string Word(this System.Enum value) => value.ToString().ToLowerInvariant();

        public static JObject Of(ValueDictionary values) =>
            new(values.Select(value => new JProperty(value.Key, (object?)value.Value.Number ?? (object?)value.Value.Flag ?? value.Value.Text)));

        public static JArray Of(IEnumerable<Piece> pieces) => new(pieces.OrderBy(piece => piece.Id).Select(piece => new JObject
        {
            ["id"] = piece.Id,
            ["piece"] = piece.Name,
            ["at"] = piece.At,
            ["board"] = piece.Board,
            ["layer"] = piece.Layer,
            ["props"] = Of(piece.Props),
        }));

        public static JObject Of(Scene scene, Timeline timeline, SpriteStepper? sprite)
        {
            var cues = new List<(CueEvent Cue, float Age)>();
            timeline.GetCues(scene.Tick, 30, cues);
            return new JObject
            {
                ["tick"] = scene.Tick,
                ["stats"] = Of(scene.Stats),
                ["cues"] = new JArray(cues.Select(cue => new JObject { ["name"] = cue.Cue.Name, ["age"] = cue.Age })),
                ["poses"] = new JArray(scene.Poses.OrderBy(pose => pose.Piece.Id).Select(pose => new JObject
                {
                    ["id"] = pose.Piece.Id,
                    ["piece"] = pose.Piece.Name,
                    ["x"] = pose.X,
                    ["y"] = pose.Y,
                    ["scale"] = pose.Scale,
                    ["event"] = pose.Motion == MotionKind.None ? null : pose.Motion.Word(),
                    ["walked"] = pose.Walked,
                    ["sprite"] = sprite?.FrameOf(pose),
                })),
            };
        }
    }
}
