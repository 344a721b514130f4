#nullable enable
using System;

namespace Gridstep
{
    /// <summary>
    /// Picks the frame of a sprite sheet for a pose. It keeps no state, so one stepper serves any number
    /// of pieces, and gives the same frame after a seek as in play.
    /// </summary>
    public sealed class SpriteStepper
    {
        private readonly (string Facing, int[] Frames, int Delay)[] clips;

        /// <summary>
        /// The prop <c>facing</c> picks the clip, and the first serves for any other. Each frame lasts
        /// <c>Delay</c> ticks, and a piece that stands shows its clip's first.
        /// </summary>
        public SpriteStepper(params (string Facing, int[] Frames, int Delay)[] clips)
        {
            if (clips.Length == 0) throw new ArgumentException("a sprite needs at least one clip", nameof(clips));
            foreach (var (facing, frames, delay) in clips)
            {
                if (frames.Length == 0 || delay <= 0) throw new ArgumentException($"the clip \"{facing}\" needs frames, and a delay above 0", nameof(clips));
            }
            this.clips = clips;
        }

        /// <summary>The index into the sheet.</summary>
        public int FrameOf(in Pose pose)
        {
            string? facing = pose.Piece.Props.Get("facing").Text;
            var chosen = clips[0];
            foreach (var clip in clips)
            {
                if (clip.Facing == facing) chosen = clip;
            }
            return chosen.Frames[(int)((pose.Walked ?? 0) / chosen.Delay) % chosen.Frames.Length];
        }
    }
}
