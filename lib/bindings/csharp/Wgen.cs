// wgen for .NET Standard 2.1, Unity and Godot: planets, overworlds and levels for games.
// It needs wgen.dll or libwgen.so where the runtime looks for native libraries.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;

namespace Wgen
{
    /// <summary>Each stage that can start a world, and each importer. Any thread may call them.</summary>
    public static class Generate
    {
        /// <summary>The library's release.</summary>
        public static string Version => Native.Text(Native.wgen_version());

        /// <summary>A stage by its name: "sphere", or "import points" with the option "file".</summary>
        public static World Run(string stage, Options options = null, CancellationToken cancel = default(CancellationToken)) =>
            Native.Run(stage, options, Native.NoWorld, false, cancel)[0];

        /// <summary>The same where several worlds may come out.</summary>
        public static World[] RunAll(string stage, Options options = null, CancellationToken cancel = default(CancellationToken)) =>
            Native.Run(stage, options, Native.NoWorld, true, cancel);

        /// <summary>From a stream of one world, in either form.</summary>
        public static World Read(byte[] stream)
        {
            Native.Need(Native.wgen_read(Native.Context, stream, (IntPtr)stream.Length, out IntPtr made));
            return new World(made);
        }

        /// <summary>From a stream of any number of worlds.</summary>
        public static World[] ReadAll(byte[] stream)
        {
            Native.Need(Native.wgen_read_all(Native.Context, stream, (IntPtr)stream.Length, out IntPtr made, out IntPtr count));
            return Native.Adopt(made, count);
        }

        /// <summary>For options that give text and not a world: "tiles" with "lint", or "import kit".</summary>
        public static string Answer(string stage, Options options) =>
            options.Lend(list => Native.TextOf(Native.wgen_answer(Native.Context, Native.Utf8(stage), list)));
        // @FUNCTIONS@
    }

    /// <summary>A value: no call changes it. Dispose frees it at once; otherwise the collector does.</summary>
    public sealed class World : IDisposable
    {
        private const int RgbaHeaderBytes = 16, RgbaWidthAt = 8, RgbaHeightAt = 12;
        private const double Million = 1e6;
        private readonly WorldHandle handle;

        internal World(IntPtr made)
        {
            handle = new WorldHandle(made);
            Seed = Native.Text(Native.wgen_seed(handle));
            Space = Native.Text(Native.wgen_space(handle, out int columns, out int rows));
            Columns = columns;
            Rows = rows;
            Warnings = Native.Texts(index => Native.wgen_warning(Native.Context, index));
        }

        /// <summary>As text.</summary>
        public string Seed { get; }
        /// <summary>Its word in wgen(5), such as "grid".</summary>
        public string Space { get; }
        /// <summary>The width of its layers.</summary>
        public int Columns { get; }
        /// <summary>The height of its layers.</summary>
        public int Rows { get; }
        /// <summary>What the stage that made it warned of.</summary>
        public IReadOnlyList<string> Warnings { get; }
        /// <summary>The names of its layers.</summary>
        public string[] Layers => Reading(() => Native.Texts(index => Native.wgen_layer_name(handle, index)));
        /// <summary>The names of its tables.</summary>
        public string[] Tables => Reading(() => Native.Texts(index => Native.wgen_table_name(handle, index)));

        /// <summary>A stage by its name.</summary>
        public World Run(string stage, Options options = null, CancellationToken cancel = default(CancellationToken)) =>
            Native.Run(stage, options, handle, false, cancel)[0];

        /// <summary>The same where several worlds may come out.</summary>
        public World[] RunAll(string stage, Options options = null, CancellationToken cancel = default(CancellationToken)) =>
            Native.Run(stage, options, handle, true, cancel);

        /// <summary>Its bytes as a stream ("text" or "binary"), an export or a picture.</summary>
        /// <remarks>`beside` takes the files that belong with it, such as a tileset's image.</remarks>
        public byte[] Write(string format, Options options = null, IDictionary<string, byte[]> beside = null) =>
            (options ?? new Options()).Lend(list =>
            {
                Native.Need(Native.wgen_write(Native.Context, handle, Native.Utf8(format), list, IntPtr.Zero, IntPtr.Zero));
                for (int index = 1; beside != null && Native.Result(index, out string name) is byte[] bytes; index++)
                    beside[name] = bytes;
                return Native.Result(0, out _);
            });

        /// <summary>wgen-render's picture as RGBA, top row first.</summary>
        public byte[] Picture(out int width, out int height, Options options = null)
        {
            byte[] bytes = Write("rgba", options), pixels = new byte[bytes.Length - RgbaHeaderBytes];
            width = BitConverter.ToInt32(bytes, RgbaWidthAt);
            height = BitConverter.ToInt32(bytes, RgbaHeightAt);
            Array.Copy(bytes, RgbaHeaderBytes, pixels, 0, pixels.Length);
            return pixels;
        }

        /// <summary>Verifies its promises, with a line for each. A node's level may be held to its overworld.</summary>
        public bool Check(out string report, World overworld = null)
        {
            Status status = Native.wgen_check(Native.Context, handle, overworld?.handle ?? Native.NoWorld, IntPtr.Zero);
            report = Native.TextOf(status == Status.Broken ? Status.Ok : status);
            return status == Status.Ok;
        }

        /// <summary>As `wgen-info --json`.</summary>
        public string Info() => Native.TextOf(Native.wgen_info(Native.Context, handle));

        /// <summary>The shell pipeline that remakes it.</summary>
        public string History() => Native.TextOf(Native.wgen_history(Native.Context, handle));

        /// <summary>As `wgen-info --hash`.</summary>
        public string Hash()
        {
            Native.Need(Native.wgen_hash(Native.Context, handle, out ulong hash));
            return hash.ToString("x16", CultureInfo.InvariantCulture);
        }

        /// <summary>Null if it has none of that name.</summary>
        public string Setting(string name) => Reading(() => Native.Text(Native.wgen_setting(handle, Native.Utf8(name))));

        /// <summary>The names of a table's columns.</summary>
        public string[] ColumnsOf(string table) =>
            Reading(() => Native.Texts(index => Native.wgen_column_name(handle, Native.Utf8(table), index)));

        /// <summary>A copy of its cells, row by row. T is byte (tiles too), ushort, uint, int or float.</summary>
        public T[] Layer<T>(string name) => Reading(() =>
            Cells<T>($"layer '{name}'", Layers.Contains(name), Native.wgen_layer(handle, Native.Utf8(name), out CellType type, out IntPtr count), type, count));

        /// <summary>The same for a column; T may also be string, or double for the type fix.</summary>
        public T[] Column<T>(string table, string name) => Reading(() =>
            Cells<T>($"column '{table}.{name}'", ColumnsOf(table).Contains(name),
                Native.wgen_column(handle, Native.Utf8(table), Native.Utf8(name), out CellType type, out IntPtr count), type, count));

        /// <summary>Frees it now.</summary>
        public void Dispose() => handle.Dispose();
        // @METHODS@

        // What the library hands out lasts only as long as the world.
        private T Reading<T>(Func<T> read)
        {
            bool held = false;
            handle.DangerousAddRef(ref held);
            try { return read(); }
            finally { handle.DangerousRelease(); }
        }

        private T[] Cells<T>(string what, bool found, IntPtr cells, CellType type, IntPtr count)
        {
            if (!found)
                throw new WgenException(Status.Usage, $"the world has no {what}");
            Array copy = Native.Copy(cells, type, (int)count);
            if (type == CellType.Fix)
                copy = Array.ConvertAll((long[])copy, millionths => millionths / Million);
            IntPtr texts = Native.wgen_texts(handle, IntPtr.Zero);
            if (type == CellType.Str)
                copy = Array.ConvertAll((uint[])copy, place => Native.Text(Marshal.ReadIntPtr(texts, (int)place * IntPtr.Size)));
            Type held = copy.GetType().GetElementType();
            return held == typeof(T) ? (T[])copy : throw new WgenException(Status.Usage, $"the {what} holds {held.Name}, not {typeof(T).Name}");
        }
    }

    /// <summary>Why a call failed; wgen(3) explains each.</summary>
#pragma warning disable 1591
    public enum Status { Ok, Usage, BadInput, Unmet, Limit, NoMemory, Cancelled, Io, Broken }
#pragma warning restore 1591

    /// <summary>What a call throws when it fails.</summary>
    public sealed class WgenException : Exception
    {
        internal WgenException(Status status, string message) : base(message) => Status = status;

        /// <summary>The kind of failure.</summary>
        public Status Status { get; }
    }

    /// <summary>An option's value: text as it would be typed, a number, two numbers, or a file's bytes.</summary>
    public sealed class Value
    {
        internal readonly string[] Words;
        internal readonly byte[] Bytes;

        private Value(params string[] words) => Words = words;

        /// <summary>A file that is in memory. Its name is what the world's history shows.</summary>
        public Value(string name, byte[] bytes) : this(name) => Bytes = bytes;

        private static string Plain(IFormattable number) => number.ToString(null, CultureInfo.InvariantCulture);

#pragma warning disable 1591
        public static implicit operator Value(string text) => text == null ? null : new Value(text);
        public static implicit operator Value(bool truth) => new Value(truth ? "yes" : "no");
        public static implicit operator Value(long number) => new Value(Plain(number));
        public static implicit operator Value(double number) => new Value(Plain(number));
        public static implicit operator Value((double, double) pair) => new Value(Plain(pair.Item1), Plain(pair.Item2));
        public static implicit operator Value(byte[] bytes) => new Value("file.txt", bytes);
#pragma warning restore 1591
    }

    /// <summary>Named as the tool's long options: `new Options { { "size", 128 } }`.</summary>
    public sealed class Options : List<KeyValuePair<string, Value>>
    {
        /// <summary>Null is left out. `between` parts two numbers.</summary>
        public void Add(string name, Value value, string between = ",")
        {
            if (value != null)
                Add(new KeyValuePair<string, Value>(name, value.Bytes != null ? value : string.Join(between, value.Words)));
        }

        internal void Add(string name, IEnumerable<Value> values)
        {
            foreach (Value value in values ?? Enumerable.Empty<Value>())
                Add(name, value);
        }

        internal T Lend<T>(Func<IntPtr[], T> use)
        {
            List<byte[]> words = this.SelectMany(each => new[] { each.Key, each.Value.Words[0] }).Select(Native.Utf8).ToList();
            List<Value> files = this.Select(each => each.Value).Where(value => value.Bytes != null).ToList();
            List<GCHandle> pins = words.ConvertAll(word => GCHandle.Alloc(word, GCHandleType.Pinned));
            try
            {
                foreach (Value file in files)
                    Native.Need(Native.wgen_add_file(Native.Context, Native.Utf8(file.Words[0]), file.Bytes, (IntPtr)file.Bytes.Length));
                return use(pins.Select(pin => pin.AddrOfPinnedObject()).Append(IntPtr.Zero).ToArray());
            }
            finally
            {
                pins.ForEach(pin => pin.Free());
                files.ForEach(file => Native.wgen_add_file(Native.Context, Native.Utf8(file.Words[0]), null, IntPtr.Zero));
            }
        }
    }

    internal enum CellType { U8, U16, U32, I32, F32, Fix, Str, Glyph }

    internal sealed class WorldHandle : SafeHandle
    {
        private readonly long size;

        internal WorldHandle(IntPtr made) : base(IntPtr.Zero, true)
        {
            handle = made;
            size = IsInvalid ? 0 : (long)Native.wgen_size(this) + 1;
            if (size > 0)
                GC.AddMemoryPressure(size);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.wgen_release(handle);
            GC.RemoveMemoryPressure(size);
            return true;
        }
    }

    internal sealed class ContextHandle : SafeHandle
    {
        internal ContextHandle() : base(IntPtr.Zero, true) => handle = Native.wgen_open(IntPtr.Zero);

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.wgen_close(handle);
            return true;
        }
    }

    internal static class Native
    {
        private const string Library = "wgen";
        private static readonly Type[] CellTypes =
            { typeof(byte), typeof(ushort), typeof(uint), typeof(int), typeof(float), typeof(long), typeof(uint), typeof(byte) };
        private static readonly ThreadLocal<ContextHandle> Contexts = new ThreadLocal<ContextHandle>(() => new ContextHandle());
        internal static readonly WorldHandle NoWorld = new WorldHandle(IntPtr.Zero);

        internal static ContextHandle Context => Contexts.Value.IsInvalid ? throw new OutOfMemoryException() : Contexts.Value;

        internal static byte[] Utf8(string text) =>
            text.Contains("\0") ? throw new WgenException(Status.Usage, "a name or a value cannot hold a zero byte") : Encoding.UTF8.GetBytes(text + "\0");

        internal static string Text(IntPtr text) => text == IntPtr.Zero ? null : Marshal.PtrToStringUTF8(text);

        // What a function gives for 0, 1, 2 and so on, until NULL.
        internal static string[] Texts(Func<IntPtr, IntPtr> textAt) =>
            Enumerable.Range(0, int.MaxValue).Select(index => Text(textAt((IntPtr)index))).TakeWhile(text => text != null).ToArray();

        internal static void Need(Status status)
        {
            if (status != Status.Ok)
                throw new WgenException(status, Text(wgen_message(Context)));
        }

        internal static Array Copy(IntPtr cells, CellType type, int count)
        {
            Array copy = Array.CreateInstance(CellTypes[(int)type], count);
            byte[] bytes = copy as byte[] ?? new byte[Buffer.ByteLength(copy)];
            if (count > 0)
                Marshal.Copy(cells, bytes, 0, bytes.Length);
            Buffer.BlockCopy(bytes, 0, copy, 0, bytes.Length);
            return copy;
        }

        internal static byte[] Result(int index, out string name)
        {
            IntPtr bytes = wgen_result(Context, (IntPtr)index, out IntPtr named, out IntPtr size);
            name = Text(named);
            return bytes == IntPtr.Zero ? null : (byte[])Copy(bytes, CellType.U8, (int)size);
        }

        internal static string TextOf(Status status)
        {
            Need(status);
            return Encoding.UTF8.GetString(Result(0, out _));
        }

        internal static World[] Adopt(IntPtr worlds, IntPtr count) =>
            Enumerable.Range(0, (int)count).Select(index => new World(Marshal.ReadIntPtr(worlds, index * IntPtr.Size))).ToArray();

        internal static World[] Run(string stage, Options options, WorldHandle input, bool several, CancellationToken cancel) =>
            (options ?? new Options()).Lend(list =>
            {
                ContextHandle context = Context;
                IntPtr made, count = IntPtr.Zero;
                Status status;
                using (cancel.Register(() => wgen_cancel(context)))
                {
                    cancel.ThrowIfCancellationRequested();
                    status = several ? wgen_run_all(context, Utf8(stage), list, input, out made, out count)
                                     : wgen_run(context, Utf8(stage), list, input, out made);
                }
                if (status == Status.Cancelled)
                    throw new OperationCanceledException(cancel);
                Need(status);
                return several ? Adopt(made, count) : new[] { new World(made) };
            });

        [DllImport(Library)] internal static extern IntPtr wgen_version();
        [DllImport(Library)] internal static extern IntPtr wgen_open(IntPtr host);
        [DllImport(Library)] internal static extern void wgen_close(IntPtr context);
        [DllImport(Library)] internal static extern void wgen_cancel(ContextHandle context);
        [DllImport(Library)] internal static extern Status wgen_add_file(ContextHandle context, byte[] name, byte[] bytes, IntPtr size);
        [DllImport(Library)] internal static extern IntPtr wgen_message(ContextHandle context);
        [DllImport(Library)] internal static extern IntPtr wgen_warning(ContextHandle context, IntPtr index);
        [DllImport(Library)] internal static extern IntPtr wgen_result(ContextHandle context, IntPtr index, out IntPtr name, out IntPtr size);
        [DllImport(Library)] internal static extern Status wgen_run(ContextHandle context, byte[] stage, IntPtr[] options, WorldHandle input, out IntPtr output);
        [DllImport(Library)] internal static extern Status wgen_run_all(ContextHandle context, byte[] stage, IntPtr[] options, WorldHandle input, out IntPtr outputs, out IntPtr count);
        [DllImport(Library)] internal static extern Status wgen_read(ContextHandle context, byte[] bytes, IntPtr size, out IntPtr output);
        [DllImport(Library)] internal static extern Status wgen_read_all(ContextHandle context, byte[] bytes, IntPtr size, out IntPtr outputs, out IntPtr count);
        [DllImport(Library)] internal static extern void wgen_release(IntPtr world);
        [DllImport(Library)] internal static extern Status wgen_write(ContextHandle context, WorldHandle world, byte[] format, IntPtr[] options, IntPtr sink, IntPtr user);
        [DllImport(Library)] internal static extern Status wgen_check(ContextHandle context, WorldHandle world, WorldHandle overworld, IntPtr require);
        [DllImport(Library)] internal static extern Status wgen_info(ContextHandle context, WorldHandle world);
        [DllImport(Library)] internal static extern Status wgen_history(ContextHandle context, WorldHandle world);
        [DllImport(Library)] internal static extern Status wgen_hash(ContextHandle context, WorldHandle world, out ulong hash);
        [DllImport(Library)] internal static extern Status wgen_answer(ContextHandle context, byte[] stage, IntPtr[] options);
        [DllImport(Library)] internal static extern IntPtr wgen_seed(WorldHandle world);
        [DllImport(Library)] internal static extern IntPtr wgen_size(WorldHandle world);
        [DllImport(Library)] internal static extern IntPtr wgen_space(WorldHandle world, out int columns, out int rows);
        [DllImport(Library)] internal static extern IntPtr wgen_setting(WorldHandle world, byte[] name);
        [DllImport(Library)] internal static extern IntPtr wgen_layer(WorldHandle world, byte[] name, out CellType type, out IntPtr count);
        [DllImport(Library)] internal static extern IntPtr wgen_column(WorldHandle world, byte[] table, byte[] name, out CellType type, out IntPtr count);
        [DllImport(Library)] internal static extern IntPtr wgen_texts(WorldHandle world, IntPtr count);
        [DllImport(Library)] internal static extern IntPtr wgen_layer_name(WorldHandle world, IntPtr index);
        [DllImport(Library)] internal static extern IntPtr wgen_table_name(WorldHandle world, IntPtr index);
        [DllImport(Library)] internal static extern IntPtr wgen_column_name(WorldHandle world, byte[] table, IntPtr index);
    }
}
