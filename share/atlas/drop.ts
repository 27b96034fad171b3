/** Takes the files that are dropped on the page. */
import { openFiles } from "./files.js";
import type { Session } from "./session.js";

export function acceptDrops(session: Session): void {
    const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
    const light = (on: boolean) => document.body.classList.toggle("dropping", on);
    addEventListener("dragover", (event) => {
        if (!hasFiles(event)) return;
        event.preventDefault();
        light(true);
    });
    addEventListener("dragleave", (event) => event.relatedTarget ?? light(false));
    addEventListener("drop", (event) => {
        if (!hasFiles(event)) return;
        event.preventDefault();
        light(false);
        void openFiles(session, event.dataTransfer?.files ?? []);
    });
}
