#nullable enable
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.IO;
using System.Linq;
using System.Text;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Gridstep
{
    // Stands in for a WebSocket, with a host on this device at its other end. As on a server, nothing is shown before it is stored.
    internal sealed class DeviceSocket : ISocket
    {
        private const double RetryMs = 1000;
        private const int InternalError = 1011;

        private readonly Device device;
        private readonly Func<bool> isReady;
        private readonly Func<double> clock;
        private readonly Queue<string> unread = new();
        private readonly StringBuilder log = new();
        private IntPtr host;
        private FileStream? file;
        private bool isPlayedOn;
        private (string Log, string[] Messages)? unstored;
        private double due = double.PositiveInfinity;

        public DeviceSocket(Device device, Func<bool> isReady, Func<double> clock) => (this.device, this.isReady, this.clock) = (device, isReady, clock);

        public bool HasOpened => isReady();

        public int? CloseCode { get; private set; }

        // Null until it has been stored.
        public DeviceSession? Kept { get; private set; }

        public string Log => log.ToString();

        public void Send(string message) => Guard(() =>
        {
            if (CloseCode != null) return;
            if (host == IntPtr.Zero) message = Open(Json.Parse(message));
            device.Engine.Send(host, message);
            if (unstored == null) due = double.NegativeInfinity;
        });

        public bool TryReceive([NotNullWhen(true)] out string? message)
        {
            // A wait of 0 is for the next frame, so that a long step holds no drawing up.
            if (unread.Count == 0 && clock() > due) Guard(Run);
            return unread.TryDequeue(out message);
        }

        // What has been sent is still kept.
        public void Dispose()
        {
            if (host != IntPtr.Zero) Guard(Run);
            Close(InternalError);
        }

        public void Close(int code)
        {
            if (host != IntPtr.Zero) device.Engine.Free(host);
            file?.Dispose();
            (host, file, due) = (IntPtr.Zero, null, double.PositiveInfinity);
            CloseCode ??= code;
        }

        private string Open(JObject request)
        {
            if (request.Text("type") == "join")
            {
                DeviceSession kept = device.Take(request.Text("session"));
                (FileStream opened, string text) = device.Folder.OpenLog(kept.Id);
                (Kept, file) = (kept, opened);
                log.Append(text);
            }
            else device.Prepare(request);
            isPlayedOn = request["from"] != null;
            host = device.Engine.NewHost(Log);
            return request.ToString(Formatting.None);
        }

        private void Run()
        {
            int wait = 0;
            if (unstored == null)
            {
                (int next, string line, string[] made) = device.Engine.Run(host);
                (wait, unstored) = (next, (line, made));
            }
            due = wait < 0 ? double.PositiveInfinity : clock() + wait;
            try
            {
                Store();
            }
            catch (GridstepException error) when (Kept != null)
            {
                // The game stands still until there is room.
                due = clock() + RetryMs;
                Tell(error);
                device.MakeRoom();
            }
        }

        private void Store()
        {
            (string line, string[] messages) = unstored!.Value;
            if (line != "")
            {
                file ??= device.Folder.OpenLog(Json.Parse(messages[0]).Text("session")).File;
                DeviceFolder.Attempt(() => Append(file, line));
                unstored = ("", messages);
                Kept ??= device.Begin(Json.Parse(messages[0]), isPlayedOn);
            }
            string? ended = messages.FirstOrDefault(message => message.StartsWith("{\"type\":\"ended\"", StringComparison.Ordinal));
            if (ended != null && Kept!.Result == null)
            {
                DeviceFolder.Attempt(() => Flush(file!));
                file!.Dispose();
                Kept = device.End(Kept, Json.Parse(ended).Field("result"));
            }
            foreach (string message in messages) unread.Enqueue(message);
            unstored = null;
        }

        private static bool Flush(FileStream stream)
        {
            if (stream.CanWrite) stream.Flush(flushToDisk: true);
            return true;
        }

        private StringBuilder Append(FileStream stream, string line)
        {
            long whole = stream.Length;
            try
            {
                stream.Write(Encoding.UTF8.GetBytes(line));
            }
            catch (IOException)
            {
                stream.SetLength(whole);
                throw;
            }
            return log.Append(line);
        }

        private void Guard(Action work)
        {
            try
            {
                work();
            }
            catch (GridstepException error)
            {
                Tell(error);
                Close(InternalError);
            }
        }

        private void Tell(GridstepException error) =>
            unread.Enqueue(new JObject { ["type"] = "error", ["code"] = error.Code, ["message"] = error.Message }.ToString(Formatting.None));
    }
}
