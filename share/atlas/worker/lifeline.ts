/**
 * A busy Worker gets no messages, and a page from disk shares no memory with it. But the Worker can
 * ask, without yielding, whether a blob still exists.
 */
const POLL_MILLISECONDS = 60;

function exists(url: string): boolean {
    try {
        const request = new XMLHttpRequest();
        request.open("GET", url, false);
        request.send();
        return true;
    } catch {
        return false;
    }
}

export class Lifeline {
    private url = "";
    private works: boolean | undefined;
    private cut = false;
    private due = 0;

    /** The first must be one that the page does not cut: it shows whether the browser can tell. */
    take(url: string): void {
        this.works ??= exists(url);
        this.url = url;
        this.cut = false;
        this.due = performance.now() + POLL_MILLISECONDS;
    }

    isCut(): boolean {
        if (this.works && !this.cut && performance.now() > this.due) {
            this.cut = !exists(this.url);
            this.due = performance.now() + POLL_MILLISECONDS;
        }
        return this.cut;
    }
}
