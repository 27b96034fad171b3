// Opens an atlas from disk in Chromium, and uses it at screen coordinates, as a hand does.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const { chromium } = createRequire(`${resolve(process.env.WGEN_BUILD)}/npm/`)("playwright-core");

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const SMALL = { viewport: { width: 820, height: 560 } };
export const PHONE = {
    viewport: { width: 390, height: 760 },
    deviceScaleFactor: 1.25,
    hasTouch: true,
    isMobile: true,
};

const BLANK_PNG_BYTES = 2000;

export const folder = mkdtempSync(join(tmpdir(), "wgen-page-"));
let browser;

export function sh(command) {
    const options = { cwd: folder, encoding: "utf8", maxBuffer: Infinity };
    return execFileSync("bash", ["-eo", "pipefail", "-c", command], options).trim();
}

export async function finish() {
    await browser?.close();
    rmSync(folder, { recursive: true });
}

export async function open(site, address = "", device = DESKTOP) {
    browser ??= await chromium.launch({
        executablePath: sh("command -v chromium"),
        args: ["--disable-gpu", "--disable-quic"],
    });
    const context = await browser.newContext(device);
    await context.addInitScript(() => {
        window.stagesRun = [];
        window.Worker = class extends Worker {
            constructor(url) {
                super(url);
                this.addEventListener(
                    "message",
                    ({ data }) => data.stage && window.stagesRun.push(data.stage),
                );
            }
        };
    });
    const hand = new Hand(await context.newPage(), device);
    await hand.page.goto(`file://${resolve(folder, site)}/index.html${address}`);
    return hand;
}

class Hand {
    faults = [];

    constructor(page, device) {
        this.page = page;
        this.touch = device.hasTouch;
        page.setDefaultTimeout(60_000);
        page.on("pageerror", (error) => this.faults.push(error.stack));
        page.on("request", (request) => {
            if (!/^(file|blob|data):/.test(request.url())) this.faults.push(request.url());
        });
    }

    /** Waits until nothing is being made or drawn. */
    async rest() {
        await this.page.waitForFunction(() => {
            const busy = (id) => document.getElementById(id).ariaBusy;
            const { textContent } = document.getElementById("status");
            if (textContent.includes("could not start")) throw new Error(textContent);
            return busy("stage") === "false" && busy("sheet") !== "true";
        });
        return this;
    }

    async close() {
        await this.page.context().close();
        assert.deepEqual(this.faults, []);
    }

    text(selector) {
        return this.page.locator(selector).first().textContent();
    }

    click([x, y]) {
        return this.touch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y);
    }

    async tap(point) {
        await this.click(point);
        return this.rest();
    }

    /** Whatever lies on top at the middle of it takes the click. */
    async press(selector) {
        const target = this.page.locator(selector).locator("visible=true").first();
        await target.scrollIntoViewIfNeeded();
        const { x, y, width, height } = await target.boundingBox();
        return this.tap([x + width / 2, y + height / 2]);
    }

    /** Replaces the text, and leaves the field. */
    async type(selector, text) {
        await this.press(selector);
        await this.page.keyboard.press("Control+a");
        await this.page.keyboard.insertText(text);
        await this.page.keyboard.press("Tab");
        return this.rest();
    }

    async drag(from, to) {
        const { mouse } = this.page;
        await mouse.move(...from);
        await mouse.down();
        await mouse.move(...to, { steps: 3 });
        await mouse.up();
        return this.rest();
    }

    /** Presses it, and puts what it downloads in the folder. */
    async download(selector) {
        const [file] = await Promise.all([
            this.page.waitForEvent("download"),
            this.press(selector),
        ]);
        await file.saveAs(join(folder, file.suggestedFilename()));
        return file.suggestedFilename();
    }

    async drop(name) {
        const base64 = readFileSync(join(folder, name), "base64");
        const dataTransfer = await this.page.evaluateHandle(
            ([name, base64]) => {
                const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
                const transfer = new DataTransfer();
                transfer.items.add(new File([bytes], name, { lastModified: 1 }));
                return transfer;
            },
            [name, base64],
        );
        const before = await this.page.locator("body").textContent();
        await this.page.dispatchEvent("#map", "drop", { dataTransfer });
        await this.page.waitForFunction((before) => document.body.textContent !== before, before);
        return this.rest();
    }

    /** The address, once the page has written it. */
    async address(holding) {
        await this.page.waitForFunction((part) => location.hash.includes(part), holding);
        return this.page.evaluate(() => location.hash);
    }

    /** Runs the command that the page shows, and holds its hash to the page's. */
    async proveCommand() {
        const [command, hash] = [await this.text("#command"), await this.text("#hash")];
        assert.equal(sh(`${command} | wgen-info --hash`), hash, command);
        return command;
    }

    /**
     * Where things lie on the screen, by the native renderer and the view in the address: nothing
     * of the page's own idea of it. Each spot gains its table's `values` and its screen `point`.
     */
    async spots() {
        const map = await this.page.locator("#map").boundingBox();
        const [, x, y, width] = /view=([^&]*)/
            .exec(await this.address("view="))[1]
            .split(",")
            .map(Number);
        const ratio = await this.page.evaluate(() => devicePixelRatio);
        const whole = Math.round(width * ratio);
        const corner = [x - map.width / 2 / width, y - map.height / 2 / width].map((v) =>
            Math.floor(v * whole),
        );
        const size = [map.width, map.height].map((side) => Math.ceil(side * ratio) + 1).join("x");
        sh(`${await this.text("#command")} >seen.wgen
            wgen-render --width ${whole} --window ${size} --corner ${corner} --sign-scale ${ratio} --guide seen.wgen -o seen.ppm`);
        const guide = JSON.parse(sh("cat seen.json"));
        const { tables } = JSON.parse(
            sh(
                "wgen-export json seen.wgen | jq -c '{tables: (.tables + {node: .nodes, link: .links})}'",
            ),
        );
        const placed = (box, axis, start) =>
            start + ((box[axis] + box[axis + 2]) / 2 + guide.corner[axis] - corner[axis]) / ratio;
        return guide.spots.map((spot) => ({
            ...spot,
            values: tables[spot.table][spot.row],
            point: [placed(spot.box, 0, map.x), placed(spot.box, 1, map.y)],
        }));
    }

    /** The stages that the Worker has begun since this was last asked. */
    stagesRun() {
        return this.page.evaluate(() => window.stagesRun.splice(0));
    }

    async isBlank() {
        const { x, y, width, height } = await this.page.locator("#map").boundingBox();
        const clip = { x, y: y + 0.6 * height, width, height: 0.1 * height };
        return (await this.page.screenshot({ clip })).length < BLANK_PNG_BYTES;
    }

    /** Whether the map, and no control, is at the point. */
    isMap([x, y]) {
        return this.page.evaluate(
            ([x, y]) => document.elementFromPoint(x, y)?.id === "map",
            [x, y],
        );
    }
}
