/** The stream's names and values, as a visitor reads them. */
import type { Row, Summary } from "./protocol.js";

const LABELS: Record<string, string | undefined> = {
    env: "Region",
    depth: "Steps from the start",
    site: "Adventure",
    key: "Holds key",
    koppen: "Climate",
    swing: "Seasons' swing",
    cut: "Valley depth",
    zone: "Piece",
    jan: "in January",
    jul: "in July",
};
const UNITS: Record<string, string | undefined> = {
    height: "m",
    lake: "m",
    cut: "m",
    temperature: "°C",
    rain: "mm",
    flow: "m³/s",
};
const ROLES: Record<string, string | undefined> = {
    start: "the start",
    lair: "lair",
    boss: "boss",
};

export function capital(text: string): string {
    return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "beast-den" becomes "beast den". */
export function plain(name: unknown): string {
    return String(name).replace(/[-_]/g, " ");
}

export function labelOf(name: string): string {
    if (Object.hasOwn(LABELS, name)) return LABELS[name] ?? name;
    return capital(plain(name).replace(/ (jan|jul)$/, (_, month: string) => ` ${LABELS[month]}`));
}

export function valueOf(name: string, value: number | string): string {
    if (typeof value === "string") return plain(value);
    const digits = Math.abs(value) < 100 ? 1 : 0;
    const number = value.toLocaleString("en", { maximumFractionDigits: digits });
    return Object.hasOwn(UNITS, name) ? `${number} ${UNITS[name]}` : number;
}

export function nameOf(place: Row): string {
    return String(place.name || `Place ${place.id}`);
}

export function rowOf(summary: Summary | undefined, table: string, id: unknown): Row | undefined {
    return summary?.tables[table]?.find((row) => row.id === id);
}

/** The hardest boss, and of those the furthest. */
export function lastBoss(summary: Summary | undefined): Row | undefined {
    const bosses = summary?.tables.node?.filter(({ role }) => role === "boss") ?? [];
    const by = (column: string, a: Row, b: Row) => Number(b[column]) - Number(a[column]);
    return bosses.sort((a, b) => by("difficulty", a, b) || by("depth", a, b))[0];
}

/** Such as "Port in Tverania". */
export function kindOf(place: Row, summary: Summary): string {
    const role = place.role === "boss" && place === lastBoss(summary) ? "the last boss" : undefined;
    const kind = role ?? ROLES[String(place.role)] ?? (place.port ? "port" : "place");
    const land = rowOf(summary, "realm", place.realm)?.name ?? place.env;
    return capital(land ? `${kind}, in ${land}` : kind);
}

export function titleOf(summary: Summary): string {
    const kind = summary.tables.node
        ? "World"
        : summary.layers.includes("tile")
          ? "Level"
          : ({ plan: "Plan", cube: "Planet" }[summary.space] ?? "Map");
    return summary.settings.place ?? `${kind} ${summary.seed}`;
}

/** For matching: without case, accents, blanks or punctuation. */
export function folded(text: string): string {
    return text
        .normalize("NFKD")
        .toLowerCase()
        .replace(/[^\p{L}\p{N}]|[ʼʻ]/gu, "");
}

/** Gives a sentence of history the names of the places that have been renamed since its end. */
export function withPresentNames({ tables }: Summary): (sentence: string) => string {
    const last = new Map(tables.toponym?.map(({ node, name }) => [node, String(name)]));
    const present = new Map<string, string>();
    for (const { id, name } of tables.node ?? []) {
        const told = last.get(id);
        if (told && told !== name) present.set(told, String(name));
    }
    if (present.size === 0) return (sentence) => sentence;
    const names = [...present.keys()]
        .sort((a, b) => b.length - a.length)
        .map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
    const pattern = new RegExp(`(?<!\\p{L})(${names.join("|")})(?!\\p{L})`, "gu");
    return (sentence) => sentence.replace(pattern, (name) => present.get(name) ?? name);
}
