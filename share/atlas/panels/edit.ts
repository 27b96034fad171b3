/** The tools, the marked place's name, and the edit file that they write. */
import { button, changes, download, element, fill, section } from "../dom.js";
import { editsOf, lastIndexOf, withEdits } from "../recipes.js";
import type { Session } from "../session.js";
import { editWord, type Tool, type Tools } from "../tools.js";
import { capital, nameOf, rowOf } from "../words.js";
import { Editor } from "./editor.js";

const TOOLS: Record<Tool, [name: string, hint: string]> = {
    move: ["Move and rename", "Drag a place to move it. Click one to rename it."],
    link: ["Link", "Drag from one place to another, or click both, to draw a link or to cut it."],
    roll: ["Roll again", "Click a room, or drag a rectangle, to make it anew. The rest stays."],
    look: ["Walk", "Drag to look round, and click an exit to walk on."],
};

function renamer(session: Session, tools: Tools) {
    const input = element("input", {
        type: "text",
        id: "name",
        ariaLabel: "Name",
        placeholder: "Click a place",
        required: true,
        spellcheck: false,
    });
    const submit = element("button", {}, "Rename");
    const form = element("form", { className: "row" }, input, submit);
    const whole = section("Name", form);
    const changed = changes();
    const place = () => rowOf(session.outer, "node", session.state.node ?? session.state.place);
    form.onsubmit = (event) => {
        event.preventDefault();
        const [row, name] = [place(), input.value.trim()];
        if (row && name && name !== row.name)
            tools.write(`set node ${row.id} name ${editWord(name)}`);
    };
    return {
        element: whole,
        update() {
            const row = place();
            whole.hidden = !session.outer?.tables.node;
            input.disabled = submit.disabled = !row;
            if (changed(row?.id, row?.name)) input.value = row ? nameOf(row) : "";
        },
    };
}

export function editPanel(session: Session, tools: Tools, panel: HTMLElement): () => void {
    const edits = () => editsOf(session.state.world);
    const put = (text: string, control?: string) =>
        session.store.go(
            { world: withEdits(session.state.world, text), after: undefined },
            control,
        );
    const handles = element("div", { className: "segments" });
    const hint = element("p", { className: "lede" });
    const warnings = element("p", { className: "warning", role: "status" });
    const name = renamer(session, tools);
    const editor = new Editor(
        "The edit file",
        (text) => put(text.trimEnd(), "edits"),
        "set node 5 name Home",
    );
    const undo = button("Undo the last line", () =>
        put(edits().trimEnd().split("\n").slice(0, -1).join("\n")),
    );
    const save = button("Download", () => download("world.edits", new Blob([`${edits()}\n`])));
    const changed = changes();
    const file = section(
        "The edit file",
        editor.element,
        element("div", { className: "row" }, undo, save),
    );
    panel.append(section("Tool", handles, hint), name.element, file, warnings);

    return () => {
        const { offered, tool } = tools;
        const { problem, state } = session;
        if (changed(offered.join()))
            fill(
                handles,
                ...offered.map((each) => button(TOOLS[each][0], () => tools.choose(each))),
            );
        offered.forEach((each, at) =>
            handles.children[at]?.setAttribute("aria-pressed", String(each === tool)),
        );
        hint.textContent = tool ? TOOLS[tool][1] : "Type edits below; wgen-edit(1) explains them.";
        name.update();
        editor.set(edits());
        const index = lastIndexOf(state.world.steps, "edit");
        editor.complain(
            index >= 0 && problem && (problem.step ?? -1) >= index ? problem.message : "",
        );
        const said =
            index >= 0 && session.current ? session.shown?.summary.warnings.slice(index) : [];
        warnings.textContent = [...new Set(said?.flat())].map(capital).join("\n");
        undo.disabled = save.disabled = !edits();
    };
}
