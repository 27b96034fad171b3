/** A kit's text, beside the level that is built from it. */
import { button, changes, download, element } from "../dom.js";
import { Latest } from "../latest.js";
import { messageOf } from "../protocol.js";
import { lastIndexOf } from "../recipes.js";
import type { Session } from "../session.js";
import { site } from "../site.js";
import { shownRecipe, withKit } from "../state.js";
import { Editor } from "./editor.js";

/** The kit of the level that is shown. A shipped one is edited as a copy. */
export function kitOf(session: Session): { name: string; text: string } | undefined {
    const { steps, files } = shownRecipe(session.state);
    const tiles = steps[lastIndexOf(steps, "tiles")];
    const name = tiles && (tiles.options.kit ?? session.shown?.summary.settings.kit);
    if (!name) return undefined;
    if (Object.hasOwn(files, name)) return { name, text: files[name] ?? "" };
    return Object.hasOwn(site.kits, name)
        ? { name: `my-${name}.kit`, text: site.kits[name] ?? "" }
        : undefined;
}

export function kitPanel(session: Session, panel: HTMLElement): () => void {
    const title = element("h2");
    const lede = element("p", { className: "lede" });
    const editor = new Editor("The kit", (text) => {
        const kit = kitOf(session);
        if (kit) session.store.go(withKit(session.state, kit.name, text), "kit");
    });
    const save = button("Download", () => {
        const kit = kitOf(session);
        if (kit) download(kit.name, new Blob([kit.text]));
    });
    const linting = new Latest((error) => editor.complain(messageOf(error)));
    const changed = changes();
    panel.append(element("div", { className: "row spread" }, title, save), lede, editor.element);

    return () => {
        const kit = kitOf(session);
        editor.element.hidden = save.hidden = !kit;
        title.textContent = kit?.name ?? "Kit";
        lede.textContent = kit
            ? "Change it, and the level follows. wgen-kit(5) explains its words."
            : "Open a level to see the pieces that it is built from.";
        if (!kit || !changed(kit.name, kit.text)) return;
        editor.set(kit.text);
        linting.run(async (signal) => {
            const recipe = { steps: [], files: { [kit.name]: kit.text } };
            editor.complain(await session.engine.ask(signal, "lint", recipe, kit.name));
        });
    };
}
