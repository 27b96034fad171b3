/** Always in view: the command that makes this world, the files that it reads, and its hash. */
import { button, changes, download, element, fill, part } from "../dom.js";
import { messageOf, type Recipe } from "../protocol.js";
import type { Session } from "../session.js";
import { copyButton, showCommand } from "./command.js";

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
    const command = element("code", { id: "command", tabIndex: 0, ariaLabel: "The command" });
    const hash = element("span", { id: "hash", title: "What wgen-info --hash gives" });
    const files = element("span", { className: "files" });
    const changed = changes();
    part("dock").append(command, files, hash, copyButton(command));

    return () => {
        const { shown } = session;
        part("dock").classList.toggle("old", !session.current);
        if (!changed(shown)) return;
        showCommand(command, shown?.summary.command ?? "");
        command.classList.toggle("long", command.scrollHeight > command.clientHeight + 1);
        hash.textContent = shown?.summary.hash ?? "";
        fill(files, ...(shown ? fileButtons(session, shown.recipe) : []));
    };
}
