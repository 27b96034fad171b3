/** The form of a stage or a format, from its definition. */
import { element, fillChoices } from "../dom.js";
import type { OptionDefinition, Words } from "../protocol.js";
import { capital, plain } from "../words.js";

const TYPING_MILLISECONDS = 250;
/** A slider spans an option's range if that is this narrow, and else a few times its default. */
const NARROW_RANGE = 400;
const DEFAULTS_SPANNED = 4;
const UNITS: Record<string, string | undefined> = {
    PERCENT: "%",
    DEGREES: "°",
    KM: "km",
    TILES: "tiles",
    PIXELS: "px",
};

export interface Field {
    element: HTMLElement;
    name: string;
    set(value: string): void;
    complain(message: string): void;
}

let serial = 0;

/** Calls `change` when typing rests or ends. Gives a function that shows a value from elsewhere. */
export function typed(
    input: HTMLInputElement | HTMLTextAreaElement,
    change: (text: string) => void,
) {
    let timer: number | undefined;
    let known: string | undefined;
    const commit = () => {
        clearTimeout(timer);
        if (input.value !== known) change((known = input.value));
    };
    input.oninput = () => {
        clearTimeout(timer);
        timer = window.setTimeout(commit, TYPING_MILLISECONDS);
    };
    input.onchange = commit;
    return (value: string) => {
        if (value.trim() === known?.trim()) return;
        clearTimeout(timer);
        input.value = known = value;
    };
}

function sliderFor(option: OptionDefinition, value: string): HTMLInputElement | undefined {
    const { low = 0, high = 0, type } = option;
    const usual = Number(option.default);
    if ((type !== "integer" && type !== "number") || option.choices || !(usual >= low))
        return undefined;
    const reach = Math.max(usual * DEFAULTS_SPANNED, 2 * (Number(value) || 0));
    const most = high - low <= NARROW_RANGE ? high : Math.min(high, reach);
    const bounds = { min: String(Math.ceil(low)), max: String(most) };
    return element("input", { type: "range", tabIndex: -1, ariaHidden: "true", ...bounds });
}

function control(option: OptionDefinition, value: string, change: (text: string) => void) {
    if (option.type === "switch") {
        const input = element("input", { type: "checkbox" });
        input.onchange = () => change(input.checked ? "yes" : "");
        return { input, set: (now: string) => void (input.checked = now === "yes") };
    }
    if (option.type === "choice" || option.type === "file") {
        const input = element("select");
        const words = (option.choices ?? []).filter((word) => word !== option.default);
        input.onchange = () => change(input.value);
        const set = (now: string) => {
            const all = [...new Set([...words, now])].filter(Boolean);
            fillChoices(input, [
                ["", option.default ?? "automatic"],
                ...all.map((word): [string, string] => [word, word]),
            ]);
            input.value = now;
        };
        return { input, set };
    }
    const several = option.type === "texts" || option.type === "files";
    const hints = {
        placeholder: option.default ?? "auto",
        spellcheck: false,
        autocapitalize: "off",
    };
    const input = several
        ? element("textarea", { rows: 3, ...hints })
        : element("input", { type: "text", ...hints });
    const show = typed(input, (text) => change(several ? text : text.trim()));
    const slider = sliderFor(option, value);
    if (slider) slider.oninput = () => change(slider.value);
    const set = (now: string) => {
        show(now);
        if (slider) slider.value = now || (option.default ?? "");
    };
    return { input, slider, set };
}

function field(option: OptionDefinition, value: string, change: (text: string) => void): Field {
    const { input, slider, set } = control(option, value, change);
    const id = `field-${serial++}`;
    const unit = UNITS[option.unit ?? ""];
    const label = element(
        "label",
        { htmlFor: id },
        capital(plain(option.name)),
        unit && element("i", {}, unit),
    );
    const help = element("small", { id: `${id}-help` }, capital(option.help));
    const error = element("p", { id: `${id}-error`, className: "error", role: "alert" });
    Object.assign(input, { id, name: option.name });
    input.setAttribute("aria-describedby", `${help.id} ${error.id}`);
    return {
        name: option.name,
        element: element("div", { className: "field" }, label, slider, input, help, error),
        set,
        complain(message) {
            if (error.textContent !== message) error.textContent = message;
            input.ariaInvalid = String(message !== "");
        },
    };
}

/** The few options that matter come first, and the rest are folded away. */
export class Form {
    readonly element = element("div", { className: "form" });
    private readonly fields: Field[];
    private readonly error = element("p", { className: "error", role: "alert" });
    private complaint = "";

    constructor(
        options: OptionDefinition[],
        values: Words,
        change: (name: string, text: string) => void,
    ) {
        this.fields = options.map((each) =>
            field(each, values[each.name] ?? "", (text) => change(each.name, text)),
        );

        const [basic, rest] = [true, false].map((wanted) =>
            this.fields
                .filter((_, at) => Boolean(options[at]?.basic) === wanted)
                .map((each) => each.element),
        ) as [HTMLElement[], HTMLElement[]];
        const more = element("details", {}, element("summary", {}, `${rest.length} more`), ...rest);
        this.element.append(this.error, ...basic, ...(rest.length > 0 ? [more] : []));
    }

    set(values: Words): void {
        for (const each of this.fields) each.set(values[each.name] ?? "");
    }

    /** Puts the message beside the first option that it names, or else at the top. */
    complain(message: string): void {
        if (message === this.complaint) return;
        this.complaint = message;
        const named = [...message.matchAll(/'([a-z-]+)'/g)].map(([, name]) => name);
        const guilty = named
            .map((name) => this.fields.find((each) => each.name === name))
            .find(Boolean);
        for (const each of this.fields) each.complain(each === guilty ? capital(message) : "");
        this.error.textContent = guilty ? "" : capital(message);
        if (!message) return;
        const place = guilty?.element ?? this.error;
        for (let at = place.parentElement; at; at = at.parentElement)
            if (at instanceof HTMLDetailsElement) at.open = true;
        place.scrollIntoView({ block: "nearest" });
    }
}
