#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;
using Newtonsoft.Json.Linq;

namespace Gridstep
{
    // The shared library that gridstep_engine.h describes. Uploads use it from other threads, so each call takes a lock.
    internal sealed class Engine : IDisposable
    {
        private const string Library = "gridstep_engine";

        private readonly object gate = new();
        private IntPtr engine;

        public JObject Games() => Json.Parse(Text(() => gridstep_games(engine)));

        public void AddGame(string script, bool isOffered) => Text(() => gridstep_add_game(engine, Bytes(script), isOffered ? 1 : 0));

        public string Script(string digest) => Text(() => gridstep_script(engine, Bytes(digest)));

        public string Recording(string log, bool frames) => Text(() => gridstep_recording(engine, Bytes(log), frames ? 1 : 0));

        public IntPtr NewHost(string log)
        {
            lock (gate) return Require(() => gridstep_host_new(engine, Bytes(log)));
        }

        public void Send(IntPtr host, string message)
        {
            lock (gate) gridstep_host_send(host, Bytes(message));
        }

        public (int Wait, string Log, string[] Messages) Run(IntPtr host)
        {
            lock (gate)
            {
                int wait = gridstep_host_run(host);
                string log = Text(() => gridstep_host_take_log(host));
                return (wait, log, Text(() => gridstep_host_take_messages(host)).Split('\n', StringSplitOptions.RemoveEmptyEntries));
            }
        }

        public void Free(IntPtr host)
        {
            lock (gate) gridstep_host_free(host);
        }

        public void Dispose()
        {
            lock (gate)
            {
                if (engine != IntPtr.Zero) gridstep_engine_free(engine);
                engine = IntPtr.Zero;
            }
        }

        private static byte[] Bytes(string text) => Encoding.UTF8.GetBytes(text + '\0');

        private string Text(Func<IntPtr> call)
        {
            lock (gate) return Marshal.PtrToStringUTF8(Require(call));
        }

        private IntPtr Require(Func<IntPtr> call)
        {
            try
            {
                if (engine == IntPtr.Zero) engine = gridstep_engine_new();
            }
            catch (DllNotFoundException cause)
            {
                throw new GridstepException("no_engine", $"the library {Library} is not beside the program", cause);
            }
            if (engine == IntPtr.Zero) throw new GridstepException("no_engine", "the engine can't be started");
            IntPtr given = call();
            return given != IntPtr.Zero ? given : throw GridstepException.FromHttp(0, Marshal.PtrToStringUTF8(gridstep_error(engine)));
        }

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern IntPtr gridstep_engine_new();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern void gridstep_engine_free(IntPtr engine);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern IntPtr gridstep_error(IntPtr engine);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern IntPtr gridstep_games(IntPtr engine);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern IntPtr gridstep_add_game(IntPtr engine, byte[] script, int isOffered);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern IntPtr gridstep_script(IntPtr engine, byte[] digest);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern IntPtr gridstep_recording(IntPtr engine, byte[] log, int withFrames);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern IntPtr gridstep_host_new(IntPtr engine, byte[] log);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern void gridstep_host_free(IntPtr host);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern void gridstep_host_send(IntPtr host, byte[] message);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern int gridstep_host_run(IntPtr host);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern IntPtr gridstep_host_take_log(IntPtr host);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern IntPtr gridstep_host_take_messages(IntPtr host);
    }
}
