/** From what the page was given to bytes. */
const GZIP_MAGIC = [0x1f, 0x8b];

export function fromBase64(text: string): Uint8Array {
    const letters = atob(text);
    const bytes = new Uint8Array(letters.length);
    for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
    return bytes;
}

async function inflated(packed: Blob, format: CompressionFormat): Promise<Uint8Array> {
    const stream = packed.stream().pipeThrough(new DecompressionStream(format));
    try {
        return new Uint8Array(await new Response(stream).arrayBuffer());
    } catch {
        throw new Error("the compressed stream is damaged, or was joined from several");
    }
}

export async function unpack(source: Blob | string[]): Promise<Uint8Array> {
    if (Array.isArray(source)) return inflated(new Blob(source.map(fromBase64)), "deflate-raw");
    const bytes = new Uint8Array(await source.arrayBuffer());
    return GZIP_MAGIC.every((byte, at) => bytes[at] === byte) ? inflated(source, "gzip") : bytes;
}
