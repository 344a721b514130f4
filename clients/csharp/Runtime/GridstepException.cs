#nullable enable
using System;
using Newtonsoft.Json;

namespace Gridstep
{
    /// <summary>A refusal by the server, or a connection that is lost for good.</summary>
    public sealed class GridstepException : Exception
    {
        internal GridstepException(string code, string message, Exception? cause = null) : base(message, cause) => Code = code;

        /// <summary>One of the server's error codes, or <c>unreachable</c>, <c>replaced</c>, <c>closed</c>, <c>bad_reply</c>, <c>no_engine</c> or <c>storage_failed</c>.</summary>
        public string Code { get; }

        // That of the HTTP answer, if the server itself has refused.
        internal int Status { get; private set; }

        internal static GridstepException FromHttp(int status, string body)
        {
            try
            {
                var refusal = Json.Parse(body);
                return new GridstepException(refusal.Text("code"), refusal.Text("message")) { Status = status };
            }
            catch (JsonException)
            {
                return new GridstepException($"http_{status}", $"the server answered {status} {body}".Trim());
            }
        }
    }
}
