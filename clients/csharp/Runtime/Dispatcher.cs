#nullable enable
using System;
using System.Collections.Concurrent;
using System.Threading;
using System.Threading.Tasks;

namespace Gridstep
{
    // Holds back whatever runs the caller's code until Update, and until the message in hand is dealt with.
    internal sealed class Dispatcher
    {
        private readonly ConcurrentQueue<Action> posted = new();

        public void Post(Action action) => posted.Enqueue(action);

        public void Run()
        {
            while (posted.TryDequeue(out Action? action)) action();
        }
    }

    // A task that completes inside Update, whichever thread settles or cancels it.
    internal sealed class Promise<T>
    {
        private readonly TaskCompletionSource<T> source = new();
        private readonly Dispatcher dispatcher;
        private readonly CancellationTokenRegistration registration;

        public Promise(Dispatcher dispatcher, CancellationToken cancellation, Action? onCancelled = null)
        {
            this.dispatcher = dispatcher;
            registration = cancellation.Register(() => dispatcher.Post(() =>
            {
                if (Task.IsCompleted) return;
                onCancelled?.Invoke();
                source.TrySetCanceled(cancellation);
            }));
        }

        public Task<T> Task => source.Task;

        public void Resolve(T value) => Settle(() => source.TrySetResult(value));

        public void Reject(Exception error) => Settle(() => source.TrySetException(error));

        private void Settle(Action settle)
        {
            registration.Dispose();
            dispatcher.Post(settle);
        }
    }
}
