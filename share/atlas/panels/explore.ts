/** What there is to know of the world, of the marked place, or of the level. */
import { type Child, changes, element, fill, section } from "../dom.js";
import type { Guide, Row, Summary } from "../protocol.js";
import type { Session, Shown } from "../session.js";
import {
    capital,
    kindOf,
    labelOf,
    lastBoss,
    nameOf,
    plain,
    rowOf,
    titleOf,
    valueOf,
    withPresentNames,
} from "../words.js";
import { levelLink, mapLink, placeLink } from "./links.js";

/** Columns of a place that the panel tells in another way, or that are wgen's own business. */
const UNTOLD = ["id", "x", "y", "name", "role", "port", "lair", "seed", "coined", "walls"];

const MOST_LISTED = 200;

function list(rows: [Child, Child][]): HTMLElement {
    const items = rows.map(([left, right]) =>
        element("li", {}, element("span", {}, left), element("span", {}, right)),
    );
    return element("ul", { className: "pairs" }, ...items);
}

function listed(title: string, rows: [Child, Child][]): Child {
    return rows.length > 0 && section(title, list(rows));
}

function factsOf(place: Row, outer: Summary): [Child, Child][] {
    return Object.entries(place)
        .filter(([name, value]) => value && !UNTOLD.includes(name))
        .map(([name, value]) => {
            const named =
                name === "realm" || name === "culture"
                    ? rowOf(outer, name, value)?.name
                    : undefined;
            return [
                labelOf(name),
                capital(named === undefined ? valueOf(name, value) : String(named)),
            ];
        });
}

function storyOf(place: Row, outer: Summary): Child {
    const { event = [], transfer = [] } = outer.tables;
    const retell = withPresentNames(outer);
    const moves = new Set(transfer.filter(({ node }) => node === place.id).map((row) => row.event));
    const events = event.filter(({ id, node }) => node === place.id || moves.has(id));
    const items = events.map(({ year, text }) =>
        element("li", {}, element("b", {}, String(year)), retell(String(text))),
    );
    return (
        items.length > 0 && section("Its story", element("ol", { className: "story" }, ...items))
    );
}

function waysOut(session: Session, exits: Row[], outer: Summary): [Child, Child][] {
    return exits.flatMap(({ to, kind, lock }): [Child, Child][] => {
        const place = rowOf(outer, "node", to);
        const way = lock ? `needs key ${lock}` : kind === "sea" ? "by sea" : "by road";
        return place ? [[levelLink(session, place), way]] : [];
    });
}

function contentsOf({ tables }: Summary): [Child, Child][] {
    const counts = new Map<string, number>();
    for (const { slot, what, count } of tables.mark ?? []) {
        const name = slot === "door-key" ? `key ${what}` : plain(what || slot);
        if (slot !== "start") counts.set(name, (counts.get(name) ?? 0) + Number(count ?? 1));
    }
    return [...counts]
        .sort(([a], [b]) => a.localeCompare(b))
        .map(([name, count]) => [capital(name), String(count)]);
}

/** The start, each key and what it opens, and the bosses from the easiest. */
function journeyOf(session: Session, summary: Summary): [Child, Child][] {
    const places = summary.tables.node ?? [];
    const last = lastBoss(summary);
    const sorted = (chosen: (place: Row) => unknown, column: string) =>
        places.filter(chosen).sort((a, b) => Number(a[column]) - Number(b[column]));
    const row = (place: Row, note: string): [Child, Child] => [placeLink(session, place), note];
    const bosses = sorted((place) => place.role === "boss" && place !== last, "difficulty");
    return [
        ...sorted(({ role }) => role === "start", "id").map((place) => row(place, "the start")),
        ...sorted(({ key }) => key, "key").map((place) => row(place, `key ${place.key}`)),
        ...bosses.map((place) => row(place, `boss, difficulty ${place.difficulty}`)),
        ...(last ? [row(last, "the last boss")] : []),
    ].slice(0, MOST_LISTED);
}

/** Each with its capital, from the most populous. */
function realmsOf(session: Session, summary: Summary): [Child, Child][] {
    return [...(summary.tables.realm ?? [])]
        .sort((a, b) => Number(b.people) - Number(a.people))
        .slice(0, MOST_LISTED)
        .map(({ name, capital }) => {
            const seat = rowOf(summary, "node", capital);
            return [String(name), seat && placeLink(session, seat)];
        });
}

function legendOf(legend: Guide["legend"], summary: Summary): Child {
    const entry = (sample: HTMLElement, caption: string) =>
        element("li", {}, sample, capital(plain(caption)));
    const items = legend.map(({ caption, svg }) =>
        entry(
            element("img", { alt: "", src: `data:image/svg+xml,${encodeURIComponent(svg)}` }),
            caption,
        ),
    );
    if (items.length > 0 && lastBoss(summary))
        items.push(entry(element("i", { className: "ring" }), "Last boss"));
    return items.length > 0 && section("Legend", element("ul", { className: "legend" }, ...items));
}

function placeParts(session: Session, place: Row, { summary, outer, node }: Shown): Child[] {
    const inside = node !== undefined;
    const links = (outer.tables.link ?? []).filter(({ a, b }) => a === place.id || b === place.id);
    const exits = inside
        ? summary.tables.exit
        : links.map((link) => ({ ...link, to: (link.a === place.id ? link.b : link.a) ?? "" }));
    const action = inside
        ? mapLink(session, "Back to the map")
        : levelLink(session, place, "Walk in");
    action.className = "action";
    return [
        element("h2", {}, nameOf(place)),
        element("p", { className: "lede" }, kindOf(place, outer)),
        action,
        listed("Ways out", waysOut(session, exits ?? [], outer)),
        storyOf(place, outer),
        listed("The place", factsOf(place, outer)),
    ];
}

function worldParts({ summary }: Shown): Child[] {
    const counted = Object.entries({
        node: "places",
        realm: "realms",
        room: "rooms",
        building: "buildings",
    })
        .flatMap(([table, word]) =>
            summary.tables[table]?.length ? [`${summary.tables[table].length} ${word}`] : [],
        )
        .join(", ");
    const hint = summary.tables.node
        ? "Click a place to walk into it."
        : "Point at anything to read it.";
    return [
        element("h2", {}, counted || titleOf(summary)),
        element("p", { className: "lede" }, hint),
    ];
}

export function explorePanel(session: Session, panel: HTMLElement): () => void {
    const [about, key, realms] = [element("div"), element("div"), element("div")];
    const [changed, legendChanged] = [changes(), changes()];
    panel.append(about, key, realms);
    return () => {
        const { shown, state, viewer } = session;
        const legend = viewer.frame?.legend ?? [];
        if (shown && legend.length > 0 && legendChanged(shown, JSON.stringify(legend)))
            fill(key, legendOf(legend, shown.summary));
        key.hidden = realms.hidden = !shown;
        if (!changed(shown, state.place, !shown && session.problem)) return;
        if (!shown) return fill(about, element("h2", {}, session.problem ? "" : "…"));
        const place = rowOf(shown.outer, "node", shown.node ?? state.place);
        fill(
            about,
            ...(place ? placeParts(session, place, shown) : worldParts(shown)),
            listed("What is here", contentsOf(shown.summary)),
            listed("The journey", journeyOf(session, shown.summary)),
        );
        fill(realms, listed("Realms and their capitals", realmsOf(session, shown.summary)));
        panel.parentElement?.scrollTo(0, 0);
    };
}
