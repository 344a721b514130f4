#nullable enable
using System;
using System.Text.RegularExpressions;
using System.Threading;
using System.Threading.Tasks;

namespace Gridstep
{
    // The HTTP routes of a server. Whatever goes wrong is a GridstepException.
    internal sealed class Http
    {
        private readonly ClientOptions options;

        public Http(string address, ClientOptions options)
        {
            if (!Regex.IsMatch(address, "^(http|ws)s?://"))
            {
                throw new ArgumentException($"the address must start with http:// or https://, not \"{address}\"", nameof(address));
            }
            string path = new Uri(Regex.Replace(address, "^ws", "http")).GetLeftPart(UriPartial.Path);
            (Root, this.options) = (Regex.Replace(path, "(?<!/)/(ws)?$", ""), options);
        }

        public string Root { get; }

        public Task<T> GetAsync<T>(string path, Func<string, T> read, CancellationToken cancellation) =>
            AskAsync(() => options.Network.GetAsync(new Uri(Root + path), cancellation), read);

        public Task<T> PostAsync<T>(string path, string token, string body, Func<string, T> read) =>
            AskAsync(() => options.Network.PostAsync(new Uri(Root + path), token, body, CancellationToken.None), read);

        private async Task<T> AskAsync<T>(Func<Task<(int Status, string Body)>> ask, Func<string, T> read)
        {
            (int Status, string Body) answer;
            try
            {
                answer = await ask();
            }
            catch (Exception error) when (error is not GridstepException)
            {
                throw new GridstepException("unreachable", $"can't reach {Root}", error);
            }
            if (answer.Status is not (200 or 201)) throw GridstepException.FromHttp(answer.Status, answer.Body);
            try
            {
                return read(answer.Body);
            }
            catch (Exception error)
            {
                throw new GridstepException("bad_reply", $"{Root} doesn't answer as a Gridstep server: {error.Message}", error);
            }
        }
    }
}
