/** Always in view: wgen-check's verdict, the command that makes this world, and its hash. */
import { button, changes, download, element, fill, part } from "../dom.js";
import { messageOf, type Recipe, type Verdict } from "../protocol.js";
import type { Session } from "../session.js";
import { copyButton, showCommand } from "./command.js";

function promisesOf(verdict: Verdict): { kept: boolean; text: string }[] {
    const lines = [...verdict.report.matchAll(/^ +(\S+) +(.*)$/gm)];
    return lines.map(([, word, text = ""]) => ({ kept: !/broken|fail/i.test(word ?? ""), text }));
}

/** The files that the command reads. */
function fileButtons(session: Session, { stream, steps, files }: Recipe): HTMLElement[] {
    const named = Object.entries(files).filter(([name]) =>
        steps.some(({ options }) => Object.values(options).includes(name)),
    );
    const offer = (name: string, save: () => void) =>
        button(`↓ ${name}`, save, `Download ${name}, which the command reads`);
    const saveStream = (held: NonNullable<typeof stream>) =>
        session.engine.ask(undefined, "streamFile", held).then(
            ({ name, blob }) => download(name, blob),
            (error) => session.complain(messageOf(error)),
        );
    return [
        ...(stream ? [offer(stream.name, () => void saveStream(stream))] : []),
        ...named.map(([name, text]) => offer(name, () => download(name, new Blob([text])))),
    ];
}

export function dock(session: Session): () => void {
    const headline = element("summary");
    const report = element("ul", { tabIndex: 0, ariaLabel: "The report of wgen-check" });
    const verdict = element("details", { id: "verdict" }, headline, report);
    const command = element("code", { id: "command", tabIndex: 0, ariaLabel: "The command" });
    const hash = element("span", { id: "hash", title: "What wgen-info --hash gives" });
    const files = element("span", { className: "files" });
    const [worldChanged, verdictChanged] = [changes(), changes()];
    verdict.onkeydown = ({ key }) => key === "Escape" && (verdict.open = false);
    addEventListener(
        "pointerdown",
        ({ target }) => (verdict.open &&= verdict.contains(target as Node)),
    );
    part("dock").append(verdict, command, files, hash, copyButton(command));

    return () => {
        const { shown } = session;
        part("dock").classList.toggle("old", !session.current);
        if (worldChanged(shown)) {
            showCommand(command, shown?.summary.command ?? "");
            command.classList.toggle("long", command.scrollHeight > command.clientHeight + 1);
            hash.textContent = shown?.summary.hash ?? "";
            fill(files, ...(shown ? fileButtons(session, shown.recipe) : []));
        }
        if (!verdictChanged(session.verdict, session.problem)) return;
        const promises = session.verdict ? promisesOf(session.verdict) : [];
        const broken = promises.filter(({ kept }) => !kept);
        verdict.className = !session.verdict ? "" : session.verdict.ok ? "kept" : "broken";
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
