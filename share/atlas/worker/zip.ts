/** A zip of files that are stored as they are, for an export that has several. */
const FILE_HEADER = 0x04034b50;
const LIST_ENTRY = 0x02014b50;
const LIST_END = 0x06054b50;
const VERSION = 20;
const UTF8_NAMES = 0x800;
const FIRST_DAY = 0x21; // 1 January 1980

const crcOfByte = Uint32Array.from({ length: 256 }, (_, crc) => {
    for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
    return crc;
});

function crc32(bytes: Uint8Array): number {
    let crc = ~0;
    for (const byte of bytes) crc = (crcOfByte[(crc ^ byte) & 255] as number) ^ (crc >>> 8);
    return ~crc;
}

const shorts = (...values: number[]) =>
    values.flatMap((value) => [value & 255, (value >>> 8) & 255]);
const longs = (...values: number[]) => values.flatMap((value) => shorts(value, value >>> 16));

export function zip(files: Iterable<[string, Uint8Array]>): Blob {
    const parts: Uint8Array[] = [];
    const list: number[] = [];
    let offset = 0;
    let count = 0;
    for (const [path, bytes] of files) {
        const name = [...new TextEncoder().encode(path)];
        const facts = [
            ...shorts(VERSION, UTF8_NAMES, 0, 0, FIRST_DAY),
            ...longs(crc32(bytes), bytes.length, bytes.length),
            ...shorts(name.length, 0),
        ];
        const header = Uint8Array.from([...longs(FILE_HEADER), ...facts, ...name]);
        list.push(...longs(LIST_ENTRY), ...shorts(VERSION), ...facts, ...shorts(0, 0, 0));
        list.push(...longs(0, offset), ...name);
        parts.push(header, bytes);
        offset += header.length + bytes.length;
        count++;
    }
    const end = [...longs(LIST_END), ...shorts(0, 0, count, count), ...longs(list.length, offset)];
    return new Blob([...parts, Uint8Array.from([...list, ...end, ...shorts(0)])]);
}
