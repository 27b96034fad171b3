/** wgen-check's verdict, in the dock. It opens to list every promise. */
import { changes, element, fill, part } from "../dom.js";
import type { Verdict } from "../protocol.js";
import type { Session } from "../session.js";

function promisesOf(verdict: Verdict): { kept: boolean; text: string }[] {
    const lines = [...verdict.report.matchAll(/^ +(\S+) +(.*)$/gm)];
    return lines.map(([, word, text = ""]) => ({ kept: !/broken|fail/i.test(word ?? ""), text }));
}

export function verdict(session: Session): () => void {
    const headline = element("summary");
    const report = element("ul", { tabIndex: 0, ariaLabel: "The report of wgen-check" });
    const box = element("details", { id: "verdict" }, headline, report);
    const changed = changes();
    box.onkeydown = ({ key }) => key === "Escape" && (box.open = false);
    addEventListener("pointerdown", ({ target }) => (box.open &&= box.contains(target as Node)));
    part("dock").prepend(box);

    return () => {
        if (!changed(session.verdict, session.problem)) return;
        const promises = session.verdict ? promisesOf(session.verdict) : [];
        const broken = promises.filter(({ kept }) => !kept);
        box.className = !session.verdict ? "" : session.verdict.ok ? "kept" : "broken";
        headline.textContent = !session.verdict
            ? session.problem
                ? "Not checked"
                : "Checking"
            : session.verdict.ok
              ? `${promises.length} checks pass`
              : `${broken.length} of ${promises.length} checks fail`;
        const ordered = [...broken, ...promises.filter(({ kept }) => kept)];
        fill(
            report,
            ...ordered.map(({ kept, text }) =>
                element("li", { className: kept ? "kept" : "broken" }, text),
            ),
        );
    };
}
