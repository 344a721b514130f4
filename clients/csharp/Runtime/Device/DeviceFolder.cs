#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Gridstep
{
    // What a device has stored, which must open in every later release: session-ID.json and its log-ID.jsonl, script-DIGEST.json
    // for each script that a session runs, and the files of DeviceGames.
    internal sealed class DeviceFolder
    {
        // The server has these, or never will. They are kept only to be looked at again.
        public const int MostDoneWith = 20;

        private readonly string folder;
        private readonly object gate = new();

        public DeviceFolder(string folder) => this.folder = folder;

        // Whatever goes wrong in it is a storage_failed.
        public static T Attempt<T>(Func<T> use)
        {
            try
            {
                return use();
            }
            catch (Exception cause) when (cause is IOException or UnauthorizedAccessException)
            {
                throw new GridstepException("storage_failed", $"the device's storage is full or can't be used: {cause.Message}", cause);
            }
        }

        public string? Read(string name) => Locked(() => File.Exists(PathOf(name)) ? File.ReadAllText(PathOf(name)) : null);

        // A file gets its name only when it is whole.
        public void Write(string name, string text) => Locked(() =>
        {
            Directory.CreateDirectory(folder);
            string draft = PathOf($"draft-{name}");
            using (var file = new FileStream(draft, FileMode.Create))
            {
                file.Write(Encoding.UTF8.GetBytes(text));
                file.Flush(flushToDisk: true);
            }
            if (File.Exists(PathOf(name))) File.Replace(draft, PathOf(name), null);
            else File.Move(draft, PathOf(name));
            return true;
        });

        public DeviceSession? Find(string id) => Read($"session-{id}.json") is string text ? new DeviceSession(Json.Parse(text)) : null;

        // Of all players, newest first.
        public List<DeviceSession> All() => Locked(() => !Directory.Exists(folder) ? new List<DeviceSession>() :
            Directory.GetFiles(folder, "session-*.json").Select(file => new DeviceSession(Json.Parse(File.ReadAllText(file)))).OrderByDescending(kept => kept.CreatedAt).ToList());

        public DeviceSession Keep(JObject session)
        {
            Write($"session-{session.Text("session")}.json", session.WithoutNulls().ToString(Formatting.None));
            return new DeviceSession(session.WithoutNulls());
        }

        public DeviceSession Keep(DeviceSession kept, string field, JToken value)
        {
            JObject changed = (JObject)kept.Details.DeepClone();
            changed[field] = value;
            if (field == "summary") changed.Remove("refusal");
            return Keep(changed);
        }

        // Nothing else can open it meanwhile. A line that a crash has cut short was never shown, and goes.
        public (FileStream File, string Text) OpenLog(string id) => Locked(() =>
        {
            Directory.CreateDirectory(folder);
            var file = new FileStream(PathOf($"log-{id}.jsonl"), FileMode.OpenOrCreate, FileAccess.ReadWrite, FileShare.None, bufferSize: 1);
            using var bytes = new MemoryStream();
            file.CopyTo(bytes);
            int whole = Array.LastIndexOf(bytes.ToArray(), (byte)'\n') + 1;
            file.SetLength(whole);
            return (file, Encoding.UTF8.GetString(bytes.GetBuffer(), 0, whole));
        });

        public string LogOf(string id)
        {
            string text = Read($"log-{id}.jsonl") ?? "";
            return text[..(text.LastIndexOf('\n') + 1)];
        }

        public void Remove(IReadOnlyCollection<DeviceSession> sessions) => Locked(() =>
        {
            foreach (string name in sessions.SelectMany(kept => new[] { $"session-{kept.Id}.json", $"log-{kept.Id}.jsonl" })) File.Delete(PathOf(name));
            static string? ScriptOf(DeviceSession kept) => (string?)kept.Details["script"];
            if (sessions.Count == 0) return false;
            foreach (string? digest in sessions.Select(ScriptOf).Except(All().Select(ScriptOf))) File.Delete(PathOf($"script-{digest}.json"));
            return true;
        });

        public void RemoveOld(int most) => Remove(All().Where(kept => kept.Result != null && !kept.AwaitsUpload).Skip(most).ToArray());

        private string PathOf(string name) => Path.Combine(folder, Uri.EscapeDataString(name));

        private T Locked<T>(Func<T> use)
        {
            lock (gate) return Attempt(use);
        }
    }
}
