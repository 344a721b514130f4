#nullable enable
using System;
using System.Diagnostics;
using System.Threading.Tasks;

namespace Gridstep
{
    /// <summary>How a <see cref="Client"/> reaches its server.</summary>
    public sealed class ClientOptions
    {
        /// <summary>Gives the current access token. It is asked for each dial and each HTTP request.</summary>
        public Func<string?> Auth { get; set; } = () => null;

        /// <summary>Takes the place of <see cref="Auth"/>, where getting the token takes time.</summary>
        public Func<Task<string?>>? AuthAsync { get; set; }

        /// <summary>The sockets and HTTP to use.</summary>
        public INetwork Network { get; set; } = new SystemNetwork();

        /// <summary>After 8 pings with no message at all, the connection counts as lost.</summary>
        public TimeSpan PingInterval { get; set; } = TimeSpan.FromSeconds(1);

        /// <summary>The first wait before a reconnect. It doubles with each failure, up to 5 seconds.</summary>
        public TimeSpan FirstRetry { get; set; } = TimeSpan.FromMilliseconds(200);

        /// <summary>Milliseconds, from any start. They must never go back.</summary>
        public Func<double> Clock { get; set; } = () => Stopwatch.GetTimestamp() * 1000.0 / Stopwatch.Frequency;

        /// <summary>Where sessions that are played on the device are kept. Without it, none are, and the engine is never loaded.</summary>
        public string? DeviceFolder { get; set; }

        /// <summary>Called when the server has taken one of those, or refused it.</summary>
        public Action<DeviceSession>? OnUpload { get; set; }

        internal async Task<string?> GetAccessTokenAsync()
        {
            try
            {
                string? token = AuthAsync == null ? Auth() : await AuthAsync();
                return token == "" ? null : token;
            }
            catch (Exception cause)
            {
                throw new GridstepException("bad_token", $"can't get an access token: {cause.Message}", cause);
            }
        }
    }
}
