using System;
using System.IO;
using System.Linq;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Gridstep.Checks
{
    // Each step is one run of an app, with the folder that the last has left.
    internal static class DeviceChecks
    {
        public static JToken Run(string address, string[] args)
        {
            (string step, string folder, string token) = (args[0], args[1], args[2]);
            var heard = new JArray();
            var options = new ClientOptions { DeviceFolder = folder, Auth = () => token, OnUpload = kept => heard.Add(kept.Refusal?.Code ?? "taken") };
            using var client = new Client(address, options);
            JObject report = client.Run(step switch { "begin" => BeginAsync(client, folder), "finish" => FinishAsync(client), _ => SyncAsync(client) });
            report["heard"] = heard;
            return report;
        }

        private static GameAction Pop(int x) => new("pop") { ["at"] = new Cell(x, 0) };

        private static async Task<JObject> BeginAsync(Client client, string folder)
        {
            Session first = await client.CreateAsync(new CreateOptions { Game = "pop", Level = "2", Device = true });
            await first.PlayAsync(Pop(0));
            Session second = await client.JoinAsync(first.Info.Id);
            string older = await CodeOf(first.WaitForEndAsync());
            var report = new JObject { ["level"] = second.Info.Level, ["pieces"] = second.State.Pieces.Count, ["older"] = older };
            second.Leave();
            // As if the app were killed in the middle of a write.
            await File.AppendAllTextAsync(Directory.GetFiles(folder, "log-*").Single(), "{\"entries\":[[2,");
            return report;
        }

        private static async Task<JObject> FinishAsync(Client client)
        {
            Session session = await client.JoinAsync((await client.GetDeviceSessionsAsync()).Single().Id);
            await session.PlayAsync(Pop(1));
            Ending ending = await session.WaitForEndAsync();
            return new JObject
            {
                ["winners"] = new JArray(ending.Result.Winners),
                ["games"] = (await client.GetGamesAsync())[0].Name,
                ["sync"] = await CodeOf(client.SyncAsync()),
                ["recording"] = await client.GetRecordingAsync(session.Info.Id),
            };
        }

        private static async Task<JObject> SyncAsync(Client client) => new()
        {
            ["uploaded"] = new JArray((await client.SyncAsync()).Select(summary => $"{summary.Players[0]} {summary.Level} {summary.IsFromDevice}")),
            ["levels"] = new JArray((await client.GetLevelsAsync("pop")).Select(row => $"{row.Level} {row.Wins} {row.Best?.Stats["score"].Number}")),
            ["waiting"] = (await client.GetDeviceSessionsAsync()).Count(kept => kept.AwaitsUpload),
        };

        private static async Task<string> CodeOf(Task task)
        {
            try
            {
                await task;
                return "";
            }
            catch (GridstepException error)
            {
                return error.Code;
            }
        }
    }
}
