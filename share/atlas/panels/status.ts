/** Says what is being made, or what went wrong, over the map. */
import { changes, element, fill, part } from "../dom.js";
import type { Session } from "../session.js";
import { capital } from "../words.js";
import { mapLink } from "./links.js";

export function status(session: Session): () => void {
    const changed = changes();
    return () => {
        const { viewer, problem, complaint, activity, state } = session;
        const busy = session.busy || viewer.busy;
        const trouble = complaint ?? problem?.message;
        const text = trouble ?? (activity ? `Making: ${activity}` : busy ? "Drawing" : "");
        part("stage").ariaBusy = String(busy);
        part("stage").classList.toggle("old", viewer.old);
        if (!changed(text, viewer.old, !viewer.frame, state.node)) return;
        part("status").className = `${trouble ? "problem" : ""} ${viewer.frame ? "" : "alone"}`;
        part("status").hidden = !text;
        fill(
            part("status"),
            capital(text),
            problem && viewer.old && element("small", {}, "This picture is old."),
            problem &&
                state.node !== undefined &&
                !viewer.frame &&
                mapLink(session, "Back to the map"),
        );
    };
}
