/** A box of numbered lines, with messages that lead to their lines. */
import { button, element, fill } from "../dom.js";
import { capital } from "../words.js";
import { typed } from "./fields.js";

/** "my.kit:12: text", or "line 12: text". */
const LOCATED = /^(?:line |.*?:)(\d+): (.*)$/;

export class Editor {
    readonly element: HTMLElement;
    private readonly area: HTMLTextAreaElement;
    private readonly gutter = element("div", { className: "gutter", ariaHidden: "true" });
    private readonly notes = element("ul", { className: "notes", ariaLive: "polite" });
    private readonly show: (text: string) => void;
    private faulty = new Set<number>();
    private numbered = "";
    private report: string | undefined;

    constructor(label: string, change: (text: string) => void, placeholder = "") {
        this.area = element("textarea", {
            ariaLabel: label,
            wrap: "off",
            spellcheck: false,
            autocapitalize: "off",
            placeholder,
        });
        this.show = typed(this.area, change);
        this.area.addEventListener("input", () => this.number());
        this.area.onscroll = () => (this.gutter.scrollTop = this.area.scrollTop);
        const box = element("div", { className: "lines" }, this.gutter, this.area);
        this.element = element("div", { className: "editor" }, box, this.notes);
    }

    set(text: string): void {
        this.show(text);
        this.number();
    }

    /** A message to a line. */
    complain(report: string): void {
        if (report === this.report) return;
        this.report = report;
        const messages = report
            .split("\n")
            .filter(Boolean)
            .map((text) => {
                const [, line, rest = text] = LOCATED.exec(text) ?? [];
                return { line: Number(line), text: capital(rest) };
            });
        this.faulty = new Set(messages.map(({ line }) => line));
        const items = messages.map(({ line, text }) =>
            element("li", {}, line > 0 && button(`Line ${line}`, () => this.goTo(line)), text),
        );
        fill(this.notes, ...items);
        this.number();
    }

    private goTo(line: number): void {
        const { area } = this;
        const lines = area.value.split("\n");
        const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
        area.focus();
        area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
        area.scrollTop = (area.scrollHeight * line) / lines.length - area.clientHeight / 2;
    }

    private number(): void {
        const count = this.area.value.split("\n").length;
        const key = [count, ...this.faulty].join();
        if (key === this.numbered) return;
        this.numbered = key;
        const numbers = Array.from({ length: count }, (_, at) =>
            element("div", { className: this.faulty.has(at + 1) ? "faulty" : "" }, String(at + 1)),
        );
        this.gutter.replaceChildren(...numbers);
        this.gutter.scrollTop = this.area.scrollTop;
    }
}
