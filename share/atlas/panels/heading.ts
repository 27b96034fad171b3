/** Which world or place this is, and the way back to the map. */
import { changes, element, fill, part } from "../dom.js";
import type { Session } from "../session.js";
import { nameOf, rowOf, titleOf } from "../words.js";
import { mapLink } from "./links.js";

export function heading(session: Session): () => void {
    const changed = changes();
    return () => {
        const { outer } = session;
        const { node } = session.state;
        if (!changed(outer, node)) return;
        const world = outer ? titleOf(outer) : "wgen";
        const place =
            node === undefined ? undefined : nameOf(rowOf(outer, "node", node) ?? { id: node });
        document.title = place ?? world;
        if (part("title").contains(document.activeElement)) part("map").focus();
        fill(
            part("title"),
            place ? mapLink(session, world) : world,
            place && element("span", {}, place),
        );
    };
}
