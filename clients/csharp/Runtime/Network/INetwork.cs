#nullable enable
using System;
using System.Diagnostics.CodeAnalysis;
using System.Threading;
using System.Threading.Tasks;

namespace Gridstep
{
    /// <summary>The way to the server. Write your own where <c>System.Net</c> is missing, as in Unity's WebGL builds.</summary>
    public interface INetwork
    {
        /// <summary>Starts to dial a WebSocket, and returns at once.</summary>
        ISocket Connect(Uri address);

        /// <summary>An HTTP GET. It throws only if there was no answer at all.</summary>
        Task<(int Status, string Body)> GetAsync(Uri address, CancellationToken cancellation);

        /// <summary>The same for a POST, with the token as <c>Authorization: Bearer</c>. Only uploads from the device need it.</summary>
        Task<(int Status, string Body)> PostAsync(Uri address, string token, string body, CancellationToken cancellation) =>
            throw new GridstepException("unreachable", "this network has no PostAsync, so it can't upload");
    }

    /// <summary>A WebSocket of text messages. <see cref="Client.Update"/> polls it, so no member may block.</summary>
    public interface ISocket : IDisposable
    {
        /// <summary>Whether the handshake has succeeded. It stays true.</summary>
        bool HasOpened { get; }

        /// <summary>Set once nothing more will arrive: the server's close code, or 1006 if there was none.</summary>
        int? CloseCode { get; }

        /// <summary>Takes the oldest whole message that has arrived.</summary>
        bool TryReceive([NotNullWhen(true)] out string? message);

        /// <summary>Sends a message, after those before it.</summary>
        void Send(string message);
    }
}
