// Plays any game as text: TextBoard ADDRESS GAME [SEED]. Each line is a move, such as `swap 6,0 6,1` or `move left`.
using System;
using System.Globalization;
using System.Linq;
using System.Threading.Tasks;
using Gridstep;
using Newtonsoft.Json.Linq;

using var client = new Client(args.ElementAtOrDefault(0) ?? "http://127.0.0.1:8080");
try
{
    client.Run(PlayAsync(args.ElementAtOrDefault(1) ?? "match3", args.ElementAtOrDefault(2)));
    return 0;
}
catch (GridstepException error)
{
    Console.Error.WriteLine(error.Message);
    return 1;
}

async Task PlayAsync(string name, string? seed)
{
    Session session = await client.CreateAsync(new CreateOptions { Game = name, Seed = seed, Lockstep = true });
    GameInfo game = (await client.GetGamesAsync()).First(game => game.Name == name);
    var fields = game.Details["actions"]!.ToDictionary(
        action => (string)action["kind"]!, action => action["fields"]!.Select(field => (string)field["name"]!).ToArray());
    Console.WriteLine("Moves: " + string.Join("; ", fields.Select(kind => string.Join(' ', kind.Value.Prepend(kind.Key)))));

    await session.StepAsync();
    Draw(session.State, game);
    while (session.Ending == null && Console.ReadLine() is string line)
    {
        string[] words = line.Split(' ', StringSplitOptions.RemoveEmptyEntries).DefaultIfEmpty("").ToArray();
        var action = new GameAction(words[0]);
        foreach (var (field, word) in (fields.TryGetValue(words[0], out var names) ? names : Array.Empty<string>()).Zip(words.Skip(1)))
        {
            action[field] = ValueOf(word);
        }
        try
        {
            InputReport outcome = await session.PlayAsync(action);
            if (outcome.Reason != null) Console.WriteLine($"Rejected: {outcome.Reason}");
            else Draw(session.State, game);
        }
        catch (GridstepException error) when (error.Code == "bad_action")
        {
            Console.WriteLine(error.Message);
        }
    }
    if (session.Ending != null) Console.WriteLine($"Game over: {session.Ending.Result.Reason}");
}

static JToken ValueOf(string word) =>
    word.Contains(',') ? new JArray(word.Split(',').Select(ValueOf))
    : long.TryParse(word, CultureInfo.InvariantCulture, out long number) ? number
    : bool.TryParse(word, out bool flag) ? flag : word;

static void Draw(BoardState state, GameInfo game)
{
    Board board = state.Boards[0];
    for (int y = board.HiddenRows; y < board.Height; y++)
    {
        Console.WriteLine(string.Concat(Enumerable.Range(0, board.Width).Select(x => LetterAt(new Cell(x, y)))));
    }
    Console.WriteLine(string.Join("  ", state.Stats.Select(stat => $"{stat.Key} {stat.Value}")));

    string LetterAt(Cell cell)
    {
        Piece? top = Enumerable.Range(0, board.Layers).Select(layer => state.At(cell, layer: layer)).LastOrDefault(piece => piece != null);
        return top == null ? "." : game.Letters.FirstOrDefault(letter => letter.Value == top.Name).Key ?? top.Name[..1];
    }
}
