/** Showing a command, and copying it. */
import { button, element, fill } from "../dom.js";

const COPIED_MILLISECONDS = 1500;

export function copyButton(source: HTMLElement): HTMLButtonElement {
    const copy = async () => {
        getSelection()?.selectAllChildren(source);
        await navigator.clipboard.writeText(source.textContent ?? "");
        getSelection()?.removeAllRanges();
    };
    const say = (text: string) => () => {
        made.textContent = text;
        setTimeout(() => (made.textContent = "Copy"), COPIED_MILLISECONDS);
    };
    const made = button("Copy", () => void copy().then(say("Copied"), say("Selected")));
    return made;
}

/** So that lines break between the tools, where they can. */
export function showCommand(box: HTMLElement, command: string): void {
    fill(box, ...command.split(/(?<= \| )/).map((piece) => element("span", {}, piece)));
}
