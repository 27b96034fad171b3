/** Every format that suits the world, with its options and its command. */
import { button, changes, download, element, fill, fillChoices, section } from "../dom.js";
import { Latest } from "../latest.js";
import { type Definition, messageOf, type OptionDefinition, type Words } from "../protocol.js";
import { isRound, lookOf, suitsStyle } from "../look.js";
import type { Session, Shown } from "../session.js";
import { optionWords, quoted } from "../shell.js";
import { OWN_PALETTE, site } from "../site.js";
import { capital, folded, titleOf } from "../words.js";
import { copyButton, showCommand } from "./command.js";
import { Form } from "./fields.js";

const STREAMS: Definition[] = [
    {
        name: "binary",
        command: "wgen-cat -b",
        summary: "the stream, for the other tools",
        extensions: ["wgen"],
        options: [],
    },
    {
        name: "text",
        command: "wgen-cat -t",
        summary: "the stream as plain text",
        extensions: ["wgen"],
        options: [],
    },
];

const USUAL_TABLES = ["node", "mark", "room"];

/** Its options, with this world's layers and tables to choose from, less those that need a file. */
function optionsFor(format: Definition, { summary }: Shown): OptionDefinition[] {
    const names: Record<string, string[] | undefined> = {
        layer: summary.layers,
        table: summary.tableNames,
    };
    const idle = (name: string) =>
        (name === "projection" && !isRound(summary)) ||
        (name === "style" && !suitsStyle(summary, "relief") && !suitsStyle(summary, "political"));
    return format.options
        .filter(({ name }) => !idle(name))
        .filter(({ type, choices }) => type !== "file" || choices)
        .map((option) =>
            names[option.name]
                ? { ...option, type: "choice", choices: names[option.name] }
                : option,
        );
}

function isRender({ command }: Definition): boolean {
    return command.startsWith("wgen-render");
}

/** A format that writes several files has a mark such as {face} in its example's name. */
function fileName(format: Definition, { summary }: Shown): string {
    const [, mark = "", extension = format.name] =
        /-o \w+(-\{\w+\})?\.(\w+)/.exec(format.example ?? "") ?? [];
    const stem = titleOf(summary).split(/\s+/).map(folded).filter(Boolean).join("-") || "world";
    return `${stem}${format.extensions.length ? "" : mark}.${format.extensions[0] ?? extension}`;
}

/** A picture starts as the map looks. */
function firstOptions(session: Session, format: Definition, shown: Shown): Words {
    if (format.name === "csv") {
        const { tableNames } = shown.summary;
        return {
            table: USUAL_TABLES.find((name) => tableNames.includes(name)) ?? tableNames[0] ?? "",
        };
    }
    if (!isRender(format)) return {};
    const width = shown.node === undefined ? site.width : site.levelWidth;
    const pixels =
        width && format.options.some(({ name, unit }) => name === "width" && unit === "PIXELS");
    const options = {
        ...lookOf(session.state, shown.summary),
        ...(pixels && { width: String(width) }),
    };
    return Object.fromEntries(
        Object.entries(options).filter(([key]) => format.options.some(({ name }) => name === key)),
    );
}

export function exportPanel(session: Session, panel: HTMLElement): () => void {
    const { renders, exports } = session.definitions;
    const all = [...renders.filter(({ name }) => name !== "probe"), ...exports, ...STREAMS];
    const chooser = element("select", { id: "format", ariaLabel: "Format" });
    const [holder, remarks, command] = [
        element("div"),
        element("p", { className: "warning" }),
        element("code"),
    ];
    const changed = changes();
    const format = () => all.find(({ name }) => name === chooser.value) as Definition;
    let options: Words = {};
    let form: Form | undefined;

    const writing = new Latest(
        (error) => form?.complain(messageOf(error)),
        () => (save.textContent = writing.busy ? "Writing…" : "Download"),
    );
    const save = button("Download", () =>
        writing.run(async (signal) => {
            const { shown, engine } = session;
            if (!shown) return;
            form?.complain("");
            const file = await engine.ask(
                signal,
                "write",
                shown.recipe,
                format().name,
                options,
                fileName(format(), shown),
            );
            remarks.textContent = file.remarks.map(capital).join("\n");
            download(file.name, file.blob);
        }),
    );
    save.className = "action";
    const palette = button(`↓ ${OWN_PALETTE}`, () =>
        download(OWN_PALETTE, new Blob([site.ownPalette ?? ""])),
    );
    const copy = element("div", { className: "row" }, command, copyButton(command));
    panel.append(
        section("Format", chooser),
        holder,
        save,
        remarks,
        section("The same in a shell", copy, palette),
    );

    const update = () => {
        const { shown, state } = session;
        save.disabled = !session.current;
        if (!shown) return;
        const chosen = chooser.value;
        const suiting = all.filter(
            (each) => STREAMS.includes(each) || shown.summary.suits.includes(each.command),
        );
        fillChoices(
            chooser,
            suiting.map(({ name, summary }) => [name, `${name}: ${summary}`]),
        );
        if (suiting.some(({ name }) => name === chosen)) chooser.value = chosen;
        if (changed(format(), shown.node, state.look, shown.summary.tableNames.join())) {
            options = firstOptions(session, format(), shown);
            form = new Form(optionsFor(format(), shown), options, (name, text) => {
                options = { ...options, [name]: text };
                if (!text) delete options[name];
                update();
            });
            fill(holder, form.element);
            remarks.textContent = "";
        }
        form?.set(options);
        palette.hidden = options.palette !== OWN_PALETTE;
        const tool = format().command.replace("wgen-render ", "wgen-render --format ");
        const words = [
            tool,
            ...optionWords(options, format().options),
            "-o",
            quoted(fileName(format(), shown)),
        ];
        showCommand(command, `${shown.summary.command} | ${words.join(" ")}`);
    };
    chooser.onchange = update;
    return update;
}
