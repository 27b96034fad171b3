/** Building the document. Text only ever becomes text nodes. */
export type Child = Node | string | false | undefined;
type Tags = HTMLElementTagNameMap;

function present(children: Child[]): (Node | string)[] {
    return children.filter((child) => child !== false && child !== undefined);
}

export function element<Tag extends keyof Tags>(
    tag: Tag,
    properties: Partial<Tags[Tag]> = {},
    ...children: Child[]
): Tags[Tag] {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...present(children));
    return made;
}

/** An element of index.html. */
export function part<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
    return document.getElementById(id) as Kind;
}

export function button(text: string, onclick: () => void, label?: string): HTMLButtonElement {
    const named = label ? { ariaLabel: label, title: label } : {};
    return element("button", { type: "button", onclick, ...named }, text);
}

export function section(title: string, ...children: Child[]): HTMLElement {
    return element("section", {}, element("h3", {}, title), ...children);
}

/** Replaces what is in it. If the focus was there, it goes to the heading, or stays near. */
export function fill(container: HTMLElement, ...children: Child[]): void {
    const hadFocus = container.contains(document.activeElement);
    container.replaceChildren(...present(children));
    if (!hadFocus || container.contains(document.activeElement)) return;
    const target = container.querySelector("h2") ?? container;
    target.tabIndex = -1;
    target.focus({ preventScroll: true });
}

/** Gives a function that says whether its arguments differ from those of its last call. */
export function changes(): (...values: unknown[]) => boolean {
    let last: unknown[] | undefined;
    return (...values) => {
        const changed = !last || values.some((value, at) => value !== last?.[at]);
        last = values;
        return changed;
    };
}

export function fillChoices(select: HTMLSelectElement, choices: [string, string][]): void {
    const key = JSON.stringify(choices);
    if (select.dataset.choices === key) return;
    select.dataset.choices = key;
    select.replaceChildren(...choices.map(([value, text]) => element("option", { value }, text)));
}

export function download(name: string, blob: Blob): void {
    const KEEP_MILLISECONDS = 60_000;
    const href = URL.createObjectURL(blob);
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEEP_MILLISECONDS);
}
