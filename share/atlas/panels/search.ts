/** Finding a place by its name, its region or its kind. */
import { element, fill, part } from "../dom.js";
import type { Row, Summary } from "../protocol.js";
import type { Session } from "../session.js";
import { folded, kindOf, nameOf, rowOf } from "../words.js";

const MOST_RESULTS = 200;

/** The whole name, then its start, then any part, and then the rest that is known of a place. */
function matches(summary: Summary, query: string): Row[] {
    const wanted = folded(query);
    const rankOf = (place: Row) => {
        const name = folded(nameOf(place));
        const realm = rowOf(summary, "realm", place.realm)?.name;
        const about = [realm, place.env, place.biome, place.role, place.site, place.port && "port"];
        return [
            name === wanted || String(place.id) === wanted,
            name.startsWith(wanted),
            name.includes(wanted),
            about.some((word) => typeof word === "string" && folded(word).includes(wanted)),
        ].indexOf(true);
    };
    return (summary.tables.node ?? [])
        .map((place) => ({ place, rank: rankOf(place) }))
        .filter(({ rank }) => rank >= 0)
        .sort((a, b) => a.rank - b.rank || nameOf(a.place).localeCompare(nameOf(b.place)))
        .slice(0, MOST_RESULTS)
        .map(({ place }) => place);
}

export function search(session: Session): () => void {
    const input = part<HTMLInputElement>("search");
    const list = part("results");
    let found: Row[] = [];
    let active = 0;

    const open = (on: boolean) => {
        list.hidden = !on;
        input.ariaExpanded = String(on);
    };
    const activate = (index: number) => {
        active = (index + found.length) % found.length || 0;
        [...list.children].forEach((item, at) => (item.ariaSelected = String(at === active)));
        input.setAttribute("aria-activedescendant", `result-${active}`);
        list.children[active]?.scrollIntoView({ block: "nearest" });
    };
    const choose = (place: Row | undefined) => {
        if (!place) return;
        input.value = "";
        open(false);
        part("map").focus();
        if (session.state.tab === "explore") document.body.classList.add("open");
        session.walker.find(Number(place.id));
    };
    const look = () => {
        const { outer } = session;
        if (!outer) return;
        found = matches(outer, input.value);
        const items = found.map((place, at) =>
            element(
                "li",
                { role: "option", id: `result-${at}`, onclick: () => choose(place) },
                nameOf(place),
                element("small", {}, kindOf(place, outer)),
            ),
        );
        fill(
            list,
            ...items,
            items.length === 0 && element("li", { className: "none" }, "No place has that name"),
        );
        open(true);
        activate(0);
    };

    input.oninput = input.onclick = look;
    input.onblur = () => open(false);
    list.onmousedown = (event) => event.preventDefault();
    input.onkeydown = (event) => {
        const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
        if (move && list.hidden) look();
        else if (move) activate(active + move);
        else if (event.key === "Enter" && !list.hidden) choose(found[active]);
        else if (event.key === "Escape") open(false);
        else return;
        event.preventDefault();
    };
    addEventListener("keydown", (event) => {
        if (event.key !== "/" || (event.target as Element).matches("input, textarea")) return;
        event.preventDefault();
        input.focus();
    });
    return () => {
        part("finder").hidden = !session.outer?.tables.node;
    };
}
