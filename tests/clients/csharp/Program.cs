// Run by csharp.test.js, which judges the JSON that it prints.
using System;
using Gridstep.Checks;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

JToken report = args[0] == "transcript" ? new TranscriptRunner().Run(Reports.Parse(Console.In.ReadToEnd())) : LiveChecks.Run(args[0], args[1], args[2..]);
Console.WriteLine(report.ToString(Formatting.None));
