using System.Collections.Generic;
using Godot;
using Gridstep;

// Attach this to a Node2D, with res://pieces/red.png and so on beside it. Drag a piece to swap it.
public partial class BoardView : Node2D
{
    private const float CellSize = 64;

    private readonly Client client = new("http://127.0.0.1:8080");
    private readonly Dictionary<string, Texture2D> textures = new();
    private Session session;
    private Cell pressed;

    public override async void _Ready() => session = await client.CreateAsync(new CreateOptions { Game = "match3", Ahead = true });

    public override void _Process(double delta)
    {
        client.Update();
        QueueRedraw();
    }

    public override void _Draw()
    {
        if (session == null) return;
        foreach (Pose pose in session.GetScene().Poses)
        {
            string name = pose.Piece.Name;
            if (!textures.TryGetValue(name, out Texture2D texture)) textures[name] = texture = GD.Load<Texture2D>($"res://pieces/{name}.png");
            Vector2 size = Vector2.One * CellSize * pose.Scale;
            Vector2 middle = new Vector2(pose.X + 0.5f, pose.Y + 0.5f) * CellSize;
            DrawTextureRect(texture, new Rect2(middle - size / 2, size), tile: false);
        }
    }

    public override void _UnhandledInput(InputEvent @event)
    {
        if (session == null || @event is not InputEventMouseButton { ButtonIndex: MouseButton.Left } click) return;
        Vector2 point = (GetLocalMousePosition() / CellSize).Floor();
        var cell = new Cell((int)point.X, (int)point.Y);
        if (click.Pressed) pressed = cell;
        else _ = session.InputAsync(new GameAction("swap") { ["from"] = pressed, ["to"] = cell });
    }

    public override void _ExitTree() => client.Dispose();
}
