#nullable enable
using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Gridstep
{
    // Getting the seat, and getting it back.
    public sealed partial class Session
    {
        private const int Replaced = 4001;
        // How long a join may still be on its way after its connection was given up.
        private const double StrayJoinMs = 30_000;
        // How long a first request that got no answer is sent again.
        private const double RepeatMs = 30_000;

        private readonly JObject request;
        private readonly Action? onQueued;
        private readonly ClientOptions options;
        private readonly Dispatcher dispatcher;
        private readonly Link link;
        private readonly Outbox outbox;
        private readonly Promise<Session> opening;
        private readonly List<Promise<Ending>> awaitedEnds = new();
        // When each join that got no answer was given up.
        private readonly Queue<double> strayJoins = new();
        private SessionInfo? info;
        private GridstepException? closedBy;
        private int failures;
        private bool awaitsJoined;
        // Null while the first request has never left, and then a failure is final.
        private double? repeatsUntil;

        internal Session(Uri address, JObject request, Action? onQueued, ClientOptions options, Dispatcher dispatcher, CancellationToken cancellation)
        {
            (this.request, this.onQueued, this.options, this.dispatcher) = (request, onQueued, options, dispatcher);
            link = new Link(address, options, NeedsToken, Introduce, Receive, Lose);
            outbox = new Outbox(link.Send, seq => previews.Withdraw(seq, options.Clock()));
            opening = new Promise<Session>(dispatcher, cancellation, Leave);
            link.Open();
        }

        internal Task<Session> Opened => opening.Task;

        internal void Update() => link.Update();

        // A seat's token is proof enough, so a game outlasts a login service that is away.
        private bool NeedsToken() => info?.Token == null && !request.ContainsKey("token");

        private void Introduce(string? auth)
        {
            JObject message = info == null ? (JObject)request.DeepClone() : new JObject
            {
                ["type"] = "join",
                ["session"] = info.Id,
                ["token"] = info.Token,
                ["spectate"] = info.Seat == null ? true : null,
                ["after"] = Tick,
            };
            message["auth"] = auth;
            link.Send(message.WithoutNulls());
            awaitsJoined = true;
            repeatsUntil ??= options.Clock() + RepeatMs;
        }

        private void WaitInLine()
        {
            (repeatsUntil, failures) = (double.PositiveInfinity, 0);
            if (onQueued != null) dispatcher.Post(onQueued);
        }

        private void Refuse(GridstepException error, long? seq)
        {
            bool hasTried = failures > 0 || repeatsUntil == double.PositiveInfinity;
            bool mayRetry = info != null || (hasTried && options.Clock() < repeatsUntil);
            if (Status == SessionStatus.Connected)
            {
                if (!outbox.Refused(seq, error)) dispatcher.Post(() => Failed?.Invoke(error));
            }
            else if (mayRetry && error.Code is "server_full" or "rate_limited") link.Retry(failures++);
            else Fail(error);
        }

        private void Lose(int code, GridstepException? error)
        {
            double now = options.Clock();
            if (info == null && !(now < repeatsUntil))
            {
                Fail(error ?? new GridstepException("unreachable", $"can't reach {link.Address.GetLeftPart(UriPartial.Path)}"));
                return;
            }
            while (strayJoins.TryPeek(out double time) && now - time >= StrayJoinMs) strayJoins.Dequeue();
            if (awaitsJoined && (info != null || code != Replaced)) strayJoins.Enqueue(now);
            awaitsJoined = false;
            // One of our own joins may arrive late and take the seat. Each can do so once.
            if (code == Replaced && !strayJoins.TryDequeue(out _))
            {
                Fail(new GridstepException("replaced", "a newer connection has taken this seat"));
                return;
            }
            outbox.GoOffline();
            link.Retry(failures++);
            SetStatus(SessionStatus.Reconnecting);
        }

        private void Fail(GridstepException error)
        {
            Close(error);
            dispatcher.Post(() => Failed?.Invoke(error));
        }

        private void Close(GridstepException error)
        {
            closedBy = error;
            link.Close();
            playhead.Pause();
            opening.Reject(error);
            outbox.Abandon(error);
            awaitedEnds.ForEach(end => end.Reject(error));
            SetStatus(SessionStatus.Closed);
        }

        private void SetStatus(SessionStatus status)
        {
            if (status == Status) return;
            Status = status;
            dispatcher.Post(() => StatusChanged?.Invoke(status));
        }
    }
}
