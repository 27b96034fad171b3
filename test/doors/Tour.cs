// A tour of Wgen.cs, which prints what tour.sh does.
using System;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Threading;
using Wgen;

internal static class Tour
{
    private static void Print(FormattableString line) => Console.WriteLine(FormattableString.Invariant(line));

    private static void Expect(bool truth)
    {
        if (!truth)
            throw new InvalidOperationException();
    }

    private static void ExpectCancel(Action<CancellationToken> call)
    {
        try
        {
            call(new CancellationTokenSource(50).Token);
            Expect(false);
        }
        catch (OperationCanceledException)
        {
        }
    }

    private static void Main()
    {
        CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        World planet = Generate.Sphere(seed: 7, size: 24, land: 40.5).Climate().Rivers();
        World world = planet.Nodes(count: 9).Prune().Connect();
        Print($"{Generate.Read(world.Write("binary")).Hash()}");
        Print($"{world.History()}");
        Print($"{world.Column<double>("node", "x")[3]:F3} {world.Column<string>("node", "name")[3]}");
        float[] heights = planet.Layer<float>("height");
        planet.Dispose();
        Print($"{heights[100]:F1}");
        World[] levels = world.TilesAll(node: "all");
        Expect(levels.All(level => level.Check(out _, world)));
        Expect(levels[0].Suits("export tiled") && !world.Suits("coast"));
        Expect(!levels[0].Check(out _, require: "connected"));
        world.ToRaw16(@for: "unity");
        Expect(Generate.Notes[0].Contains("Unity"));
        Print($"{levels.Last().Hash()}");
        byte[] kit = File.ReadAllBytes(Environment.GetEnvironmentVariable("KIT"));
        Print($"{Generate.Tiles(seed: "Zoë 7", kit: kit, size: (48, 32)).Hash()}");
        byte[] pixels = Generate.Plan(seed: 7).Tiles().Picture(out _, out _, new Options { { "width", 200 } });
        Print($"{pixels.Sum(each => each)}");
        Print($"{Generate.Nodes(seed: 7).ToJson(yUp: true).Length}");
        try
        {
            Generate.Sphere(size: 0);
        }
        catch (WgenException error)
        {
            Print($"{error.Status.ToString().ToLowerInvariant()}: {error.Message}");
        }

        int count = int.Parse(Environment.GetEnvironmentVariable("LEVELS"));
        long early = 0;
        for (int seed = 0; seed < count; seed++)
        {
            using (World level = Generate.Tiles(seed: seed, size: 32))
                level.Layer<byte>("tile");
            early = seed == count / 2 ? Process.GetCurrentProcess().PeakWorkingSet64 : early;
        }
        long late = Process.GetCurrentProcess().PeakWorkingSet64;
        Print($"{(late < 1.1 * early ? "flat" : $"{early} to {late}")}");
        ExpectCancel(token => Generate.Sphere(seed: 7, size: 2048, cancel: token));
        ExpectCancel(token => world.ToPng(width: 8192, cancel: token));
    }
}
