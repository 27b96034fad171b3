import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { finish, open, sh, SMALL } from "./hand.mjs";

const KIT = fileURLToPath(new URL("../../share/kits/cavern.kit", import.meta.url));
const PLANET = "#world=sphere,climate&world.0.seed=7&world.0.size=32";
const field = (stage, name) => `[data-stage=${stage}] [name=${name}] >> visible=true`;

before(() => sh("wgen-atlas --new -o site"));
after(finish);

const openAt = async (address) => (await open("site", address, SMALL)).rest();

test("each start gives the bytes of its command, and Back undoes", async () => {
    const hand = await openAt("");
    const first = await hand.text("#hash");
    await hand.proveCommand();
    assert.match(await hand.text("#verdict summary"), /^\d+ checks pass$/);
    await hand.press("text=Level >> visible=true");
    await hand.press("[aria-label=Next]");
    assert.equal(await hand.proveCommand(), "wgen-tiles --kit shore --seed 8 | wgen-coast");
    await hand.press("button:text-is('Dungeon')");
    await hand.type(field("plan", "rooms"), "9");
    assert.equal(await hand.proveCommand(), "wgen-plan --rooms 9 --seed 8 | wgen-tiles -");
    await hand.press("[data-stage=plan] .eye");
    assert.equal(await hand.proveCommand(), "wgen-plan --rooms 9 --seed 8");
    const hash = await hand.text("#hash");
    await hand.address("after=1");
    await hand.page.reload();
    assert.equal(await (await hand.rest()).text("#hash"), hash);
    await hand.page.evaluate(() => history.go(-5));
    await hand.page.waitForFunction(() => location.hash.length <= 1);
    assert.equal(await (await hand.rest()).text("#hash"), first);
    await hand.close();
});

test("an error lies beside its field, and the last picture stays, marked as old", async () => {
    const hand = await openAt("#world=plan,tiles&world.0.seed=7&world.0.rooms=6");
    await hand.type(field("plan", "rooms"), "1");
    assert.match(await hand.text(".field:has([name=rooms]) .error"), /from 2 to/);
    assert.match(await hand.text("#status"), /picture is old/);
    assert.equal(await hand.isBlank(), false);
    await hand.type(field("plan", "rooms"), "5");
    assert.equal(await hand.text(".field:has([name=rooms]) .error"), "");
    assert.equal(await hand.page.locator(".old").count(), 0);
    await hand.close();
});

test("only stages after a change run, and a newer change stops the older", async () => {
    const hand = await openAt(PLANET);
    await hand.stagesRun();
    await hand.type(field("climate", "warmth"), "9");
    assert.deepEqual(await hand.stagesRun(), ["climate"]);
    // Had this planet been finished, it would be kept, and going back to it would run nothing.
    const go = (size) =>
        hand.page.evaluate((to) => (location.hash = to), PLANET.replace("32", size));
    const runs = (count) =>
        hand.page.waitForFunction(
            (n) => window.stagesRun.filter((s) => s === "sphere").length >= n,
            count,
        );
    await go("1024");
    await runs(2); // the draft, and then the planet
    await go("32");
    await hand.rest();
    await go("1024");
    await runs(3);
    await hand.close();
});

test("a planet shows its layers, gives its values, and turns as a globe", async () => {
    const hand = await openAt(PLANET);
    const { page } = hand;
    const { x, y, width, height } = await page.locator("#map").boundingBox();
    const middle = [x + width / 2, y + height / 2];
    await page.selectOption("[aria-label=Projection]", "globe");
    await page.selectOption("[aria-label='What the map shows']", "layer:rain");
    await hand.rest();
    await hand.drag(middle, [middle[0] + 90, middle[1] + 40]);
    const [, at] = /view=globe,([^,]*,[^,]*)/.exec(await hand.address("view=globe"));
    const { values } = JSON.parse(
        sh(`${await hand.text("#command")} | wgen-render --format probe --position ${at}`),
    );
    await page.mouse.move(...middle);
    await page.locator("#readout .values").waitFor();
    assert.match(
        await hand.text("#readout"),
        new RegExp(`Height ${Math.round(values.height).toLocaleString("en")}`),
    );
    await hand.close();
});

test("one of sixteen seeds can be picked", async () => {
    const hand = await openAt("#world=plan&world.0.seed=3&world.0.rooms=5");
    await hand.press("text=Sixteen");
    assert.equal(await hand.page.locator("#sheet canvas.drawn").count(), 16);
    await hand.press("#sheet >> text=Seed 18");
    assert.equal(await hand.proveCommand(), "wgen-plan --rooms 5 --seed 18");
    await hand.close();
});

test("every export downloads the bytes of its command", async () => {
    const done = new Set();
    const worlds = [
        "world=tiles&world.0.seed=7&world.0.size=40x32",
        "world=sphere,nodes,prune,connect,realms&world.0.seed=7&world.0.size=16&world.1.count=6",
    ];
    const hand = await openAt(`#tab=export&${worlds[0]}`);
    for (const world of worlds) {
        await hand.page.evaluate((to) => (location.hash = to), `#tab=export&${world}`);
        await hand.rest();
        for (const format of await hand.page
            .locator("#format option")
            .evaluateAll((all) => all.map(({ value }) => value))) {
            if (done.has(format)) continue;
            done.add(format);
            await hand.page.selectOption("#format", format);
            const name = await hand.download("#export .action");
            sh(`rm -rf page shell; mkdir page shell; mv ${name} page; cd page
                case ${name} in *.zip) unzip -q ${name} && rm ${name} ;; esac
                cd ../shell; ${await hand.text("#export code")} 2>/dev/null; diff -r . ../page >&2`);
        }
    }
    const { exports, renders } = JSON.parse(sh("wgen-info --describe"));
    assert.deepEqual(
        [...exports, ...renders].map(({ name }) => name).filter((name) => !done.has(name)),
        ["probe"],
    );
    await hand.close();
});

test("dropped streams, graphs and kits open, and a kit's faults have their lines", async () => {
    sh(`wgen-tiles --seeds 1..2 --size 40x32 | gzip >"it's.wgen.gz"
        echo 'graph { a -- b -- c -- a; c -- d }' >rooms.dot
        printf 'wgen 1\\nspace nothing\\n' >bad.wgen
        cp '${KIT}' mine.kit`);
    const hand = await openAt("#world=plan&world.0.seed=3&world.0.rooms=5");
    await hand.drop("bad.wgen");
    assert.match(await hand.text("#status"), /Cannot open bad.wgen/);
    await hand.drop("it's.wgen.gz");
    await hand.press("#tabs >> text=Make");
    await hand.press("[aria-label=Next]");
    assert.match(await hand.proveCommand(), /--world 2/);
    await hand.drop("rooms.dot");
    await hand.proveCommand();
    await hand.drop("mine.kit");
    assert.match(await hand.proveCommand(), /wgen-import dot .*--kit mine.kit/);
    const lines = sh("cat mine.kit").split("\n");
    await hand.type(
        "#kit textarea",
        [...lines.slice(0, 6), "nonsense 3", ...lines.slice(6)].join("\n"),
    );
    await hand.page.locator("#kit .notes button:text-is('Line 7')").waitFor();
    assert.equal(await hand.text("#kit .faulty"), "7");
    await hand.type("#kit textarea", lines.join("\n").replace("palette cavern", "palette crypt"));
    await hand.download(".files button:has-text('mine.kit')");
    assert.match(sh("cat mine.kit"), /palette crypt/);
    await hand.proveCommand();
    await hand.close();
});
