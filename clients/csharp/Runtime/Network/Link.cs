#nullable enable
using System;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Gridstep
{
    // A socket that notices a silent network, and can dial again.
    internal sealed class Link
    {
        public const int AbnormalClosure = 1006;
        private const double MaxRetryMs = 5000;
        // Counted in pings, not in time, so that a game that was paused keeps its connection.
        private const int MaxSilentPings = 8;

        private readonly ClientOptions options;
        private readonly Action opened;
        private readonly Action<string> received;
        private readonly Action<int> lost;
        private readonly Random random = new(Guid.NewGuid().GetHashCode());
        private ISocket? socket;
        private bool isOpen;
        private int silentPings;
        // When to ping, or with no socket, when to dial.
        private double due = double.PositiveInfinity;

        public Link(Uri address, ClientOptions options, Action opened, Action<string> received, Action<int> lost) =>
            (Address, this.options, this.opened, this.received, this.lost) = (address, options, opened, received, lost);

        public Uri Address { get; }

        public void Open()
        {
            socket = options.Network.Connect(Address);
            silentPings = 0;
            due = options.Clock() + options.PingInterval.TotalMilliseconds;
        }

        // The wait is partly random, so that clients don't all return at once.
        public void Retry(int failures)
        {
            Close();
            double wait = Math.Min(options.FirstRetry.TotalMilliseconds * Math.Pow(2, failures), MaxRetryMs);
            due = options.Clock() + wait * (0.5 + random.NextDouble() / 2);
        }

        public void Send(JObject message)
        {
            if (isOpen) socket!.Send(message.ToString(Formatting.None));
        }

        public void Close()
        {
            socket?.Dispose();
            (socket, isOpen, due) = (null, false, double.PositiveInfinity);
        }

        public void Update()
        {
            if (socket != null) Poll(socket);
            if (options.Clock() < due) return;
            if (socket == null) Open();
            else if (++silentPings > MaxSilentPings) Lose(AbnormalClosure);
            else Ping();
        }

        private void Poll(ISocket polled)
        {
            // Read first: by the time that it is set, every message can be taken.
            int? closeCode = polled.CloseCode;
            if (!isOpen && polled.HasOpened)
            {
                isOpen = true;
                opened();
            }
            while (isOpen && socket == polled && polled.TryReceive(out string? message))
            {
                silentPings = 0;
                received(message);
            }
            if (socket == polled && closeCode != null) Lose(closeCode.Value);
        }

        private void Ping()
        {
            Send(new JObject { ["type"] = "ping" });
            due = options.Clock() + options.PingInterval.TotalMilliseconds;
        }

        private void Lose(int code)
        {
            Close();
            lost(code);
        }
    }
}
