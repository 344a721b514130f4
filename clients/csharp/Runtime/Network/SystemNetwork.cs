#nullable enable
using System;
using System.Collections.Concurrent;
using System.Diagnostics.CodeAnalysis;
using System.IO;
using System.Net.Http;
using System.Net.WebSockets;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace Gridstep
{
    /// <summary>The default network, on <see cref="ClientWebSocket"/> and <see cref="HttpClient"/>.</summary>
    public sealed class SystemNetwork : INetwork
    {
        private static readonly HttpClient Http = new();

        /// <inheritdoc/>
        public ISocket Connect(Uri address) => new Socket(address);

        /// <inheritdoc/>
        public async Task<(int Status, string Body)> GetAsync(Uri address, CancellationToken cancellation)
        {
            using var response = await Http.GetAsync(address, cancellation).ConfigureAwait(false);
            return ((int)response.StatusCode, await response.Content.ReadAsStringAsync().ConfigureAwait(false));
        }

        /// <inheritdoc/>
        public async Task<(int Status, string Body)> PostAsync(Uri address, string token, string body, CancellationToken cancellation)
        {
            using var request = new HttpRequestMessage(HttpMethod.Post, address) { Content = new StringContent(body) };
            request.Headers.Add("Authorization", $"Bearer {token}");
            using var response = await Http.SendAsync(request, cancellation).ConfigureAwait(false);
            return ((int)response.StatusCode, await response.Content.ReadAsStringAsync().ConfigureAwait(false));
        }

        private sealed class Socket : ISocket
        {
            // A game that is paused stops reading here, and catches up by a rejoin.
            private const int MostUnread = 4096;
            private static readonly TimeSpan Farewell = TimeSpan.FromSeconds(2);

            private readonly ClientWebSocket socket = new();
            private readonly CancellationTokenSource stopping = new();
            private readonly ConcurrentQueue<string> unread = new();
            private readonly SemaphoreSlim room = new(MostUnread);
            private readonly Task receiving;
            private Task sending = Task.CompletedTask;
            private volatile bool hasOpened;
            private volatile int closeCode;

            public Socket(Uri address) => receiving = Task.Run(() => ReceiveAsync(address));

            public bool HasOpened => hasOpened;

            public int? CloseCode => closeCode == 0 ? null : closeCode;

            public bool TryReceive([NotNullWhen(true)] out string? message)
            {
                if (!unread.TryDequeue(out message)) return false;
                room.Release();
                return true;
            }

            public void Send(string message) =>
                Enqueue(() => socket.SendAsync(Encoding.UTF8.GetBytes(message), WebSocketMessageType.Text, true, stopping.Token));

            // What was sent just before, such as a resignation, still leaves.
            public void Dispose()
            {
                stopping.CancelAfter(hasOpened ? Farewell : TimeSpan.Zero);
                Enqueue(() => socket.CloseOutputAsync(WebSocketCloseStatus.NormalClosure, "", stopping.Token));
                Task.WhenAll(sending, receiving).ContinueWith(_ => Release(), TaskScheduler.Default);
            }

            private void Release()
            {
                socket.Dispose();
                stopping.Dispose();
                room.Dispose();
            }

            private void Enqueue(Func<Task> write) => sending = WriteAsync(sending, write);

            private static async Task WriteAsync(Task earlier, Func<Task> write)
            {
                await earlier.ConfigureAwait(false);
                try
                {
                    await write().ConfigureAwait(false);
                }
                catch (Exception)
                {
                    // The reading side meets the same failure, and has the close code.
                }
            }

            private async Task ReceiveAsync(Uri address)
            {
                try
                {
                    await socket.ConnectAsync(address, stopping.Token).ConfigureAwait(false);
                    hasOpened = true;
                    var buffer = new byte[16 * 1024];
                    while (await ReadMessageAsync(buffer).ConfigureAwait(false) is string message)
                    {
                        await room.WaitAsync(stopping.Token).ConfigureAwait(false);
                        unread.Enqueue(message);
                    }
                    closeCode = (int?)socket.CloseStatus ?? Link.AbnormalClosure;
                }
                catch (Exception)
                {
                    // Each runtime has exceptions of its own for a lost connection.
                    closeCode = Link.AbnormalClosure;
                }
            }

            private async Task<string?> ReadMessageAsync(byte[] buffer)
            {
                using var bytes = new MemoryStream();
                while (true)
                {
                    var part = await socket.ReceiveAsync(new ArraySegment<byte>(buffer), stopping.Token).ConfigureAwait(false);
                    if (part.MessageType == WebSocketMessageType.Close) return null;
                    bytes.Write(buffer, 0, part.Count);
                    if (part.EndOfMessage) return Encoding.UTF8.GetString(bytes.GetBuffer(), 0, (int)bytes.Length);
                }
            }
        }
    }
}
