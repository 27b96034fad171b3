import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { DESKTOP, finish, open, PHONE, sh, SMALL } from "./hand.mjs";

const HOSTILE = `</script><b>"a'</b><img/src=x/onerror=hit=1>`;
const HALF_MAP = "#view=plane,0.5,0.5,";

before(() => {
    process.env.HOSTILE = HOSTILE;
    sh(`wgen-nodes -s '<b>7</b>' --count 16 --envs 2x1 | wgen-prune | wgen-connect --locks 1 |
            wgen-edit -e "set node 0 name $HOSTILE" -e "set node 1 name Élan's Rest" >world.wgen
        wgen-atlas -o site --width 300 world.wgen
        wgen-sphere -s 7 --size 32 | wgen-nodes --count 20 - | wgen-prune | wgen-connect -t |
            sed 's/^set gates .*/&\\nset mine yes/' >planet.wgen
        wgen-tiles --node 3 --kit cavern planet.wgen >cave.wgen
        wgen-tiles --node 4 planet.wgen | wgen-atlas -o stored --width 300 planet.wgen cave.wgen -
        rm stored/levels/4.js`);
});
after(finish);

/** Clicks each, and comes back at once, so that no level need be drawn. */
async function clickEach(hand, spots, destination) {
    const here = await hand.address("view=");
    let clicked = 0;
    for (const spot of spots) {
        if (!(await hand.isMap(spot.point))) continue;
        await hand.click(spot.point);
        assert.equal(await hand.address(""), `#${destination(spot)}`, JSON.stringify(spot));
        await hand.page.goBack();
        await hand.rest();
        assert.equal(await hand.address(""), here);
        clicked++;
    }
    return clicked;
}

for (const [kind, device, width] of [
    ["desktop", DESKTOP, 700],
    ["phone", PHONE, 600],
]) {
    test(`on a ${kind}, a name, a sign or an exit opens its own place`, async () => {
        const hand = await (await open("site", HALF_MAP + width, device)).rest();
        const map = await hand.page.locator("#map").boundingBox();
        assert.ok(map.width * map.height > 0.6 * device.viewport.width * device.viewport.height);
        const spots = (await hand.spots()).filter(({ table }) => table === "node");
        const chosen = spots.filter(({ as, row }) => row % (as === "name" ? 2 : 5) === 0);
        assert.ok((await clickEach(hand, chosen, ({ values }) => values.id)) >= 4);

        await hand.page.evaluate(
            (address) => (location.hash = address),
            `#5&view=grid,0.5,0.4,${width / 2}`,
        );
        await hand.rest();
        const exits = (await hand.spots()).filter(({ table }) => table === "exit");
        assert.ok((await clickEach(hand, exits, ({ values }) => values.to)) >= 1);
        assert.match(await hand.proveCommand(), /wgen-tiles --node 5 - \| wgen-coast$/);
        await hand.close();
    });
}

test("keys alone find a place, centre it, walk in and come back; names stay text", async () => {
    const hand = await (await open("site", "", SMALL)).rest();
    const { page } = hand;
    const focused = () =>
        page.evaluate(() => document.activeElement.id || document.activeElement.tagName);
    const key = (name) => page.keyboard.press(name).then(() => hand.rest());
    assert.match(await hand.text("#explore"), /key 1.*the last boss.*Legend.*Lock/s);
    await key("Tab");
    assert.equal(await focused(), "search");
    await page.keyboard.type(" elan’s rest ");
    await key("Enter");
    const map = await page.locator("#map").boundingBox();
    const { point } = (await hand.spots()).find(
        ({ as, values }) => as === "sign" && values.id === 1,
    );
    assert.ok(Math.hypot(point[0] - map.x - map.width / 2, point[1] - map.y - map.height / 2) < 8);
    const view = /view=[^&]*/.exec(await hand.address("view="))[0];
    await key("Enter");
    assert.equal(await page.title(), "Élan's Rest");
    assert.doesNotMatch(await hand.text("#explore"), /\b(env|seed|coined|depth)\b/);
    await page.locator("#explore .pairs a").first().focus();
    await key("Enter");
    assert.equal(await focused(), "H2");
    await page.locator("#map").focus();
    await key("Escape");
    await page.setViewportSize({ width: 840, height: 600 });
    await hand.rest();
    assert.match(await hand.address("place="), new RegExp(view));

    await key("/");
    await page.keyboard.type("script");
    await key("Enter");
    await key("Enter");
    assert.equal(await hand.text("#explore h2"), HOSTILE);
    assert.equal(
        await page.evaluate(() => "hit" in window || !!document.querySelector("h1 b, img[src=x]")),
        false,
    );
    await hand.proveCommand();
    await hand.close();
});

test("stored worlds and levels are shown as they are, and what is missing is said", async () => {
    const hand = await (await open("stored", "", SMALL)).rest();
    const go = (address) =>
        hand.page.evaluate((to) => (location.hash = to), address).then(() => hand.rest());
    assert.equal(await hand.text("#hash"), sh("wgen-info --hash planet.wgen"));
    await go("#3");
    assert.equal(await hand.text("#hash"), sh("wgen-info --hash cave.wgen"));
    assert.equal(await hand.download(".files button"), "level-3.wgen");
    await hand.proveCommand();
    await go("#4");
    assert.match(await hand.text("#status"), /levels\/4.js is missing/i);
    assert.equal(await hand.isBlank(), true);
    await go("#99");
    assert.match(await hand.text("#status"), /no place 99/);
    await hand.press("#status a");
    assert.equal(await hand.isBlank(), false);
    await go("#5");
    await hand.download(".files button");
    assert.equal(
        await hand.proveCommand(),
        "wgen-cat world.wgen | wgen-tiles --node 5 - | wgen-coast",
    );
    await hand.close();
});

test("a place has its story, and the slider gives any year's map", async () => {
    sh(`wgen-sphere -s 7 --size 32 | wgen-nodes --count 30 - | wgen-prune | wgen-connect |
            wgen-realms --years 200 | tee realms.wgen | wgen-atlas -o realms --width 200`);
    const { node, text } = JSON.parse(sh("wgen-export json realms.wgen | jq '.tables.event[-1]'"));
    const hand = await (await open("realms", `#place=${node}`, SMALL)).rest();
    assert.ok((await hand.text(".story")).includes(text));
    await hand.press("#years input");
    const year = Number(await hand.page.inputValue("#years input"));
    assert.ok(Math.abs(year - 100) < 5);
    assert.match(await hand.proveCommand(), new RegExp(`wgen-realms --years ${year}$`));
    assert.match(await hand.address("year="), /political/);
    await hand.close();
});
