/** Real links, so that they can be copied or opened apart, which a plain click follows in place. */
import { addressOf } from "../address.js";
import { element } from "../dom.js";
import type { Row } from "../protocol.js";
import type { Session } from "../session.js";
import type { State } from "../state.js";
import { nameOf } from "../words.js";

function link(session: Session, text: string, change: Partial<State>, follow: () => void) {
    const made = element("a", { href: "#" }, text);
    // An address may hold a whole kit, so it is written only for a link that is about to be used.
    made.onpointerenter = made.onfocus = () => {
        made.href = addressOf({ ...session.state, camera: undefined, place: undefined, ...change });
    };
    made.onclick = (event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        follow();
    };
    return made;
}

export function mapLink(session: Session, text: string): HTMLAnchorElement {
    return link(session, text, { node: undefined }, () => session.walker.leave());
}

export function levelLink(session: Session, place: Row, text = nameOf(place)): HTMLAnchorElement {
    const node = Number(place.id);
    return link(session, text, { node }, () => session.walker.enter(node));
}

/** It shows the place on the map. */
export function placeLink(session: Session, place: Row): HTMLAnchorElement {
    const id = Number(place.id);
    const find = () => session.walker.find(id);
    return link(session, nameOf(place), { node: undefined, place: id }, find);
}
