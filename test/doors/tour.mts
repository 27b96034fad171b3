// A tour of the npm package, which prints what tour.sh does.
import assert from "node:assert";
import { readFileSync } from "node:fs";
import { load, WgenError } from "wgen";

const wgen = await load();
const planet = wgen.sphere({ seed: 7, size: 24, land: 40.5 }).climate().rivers();
const world = planet.nodes({ count: 9 }).prune().connect();
console.log(wgen.read(world.write("binary")).hash());
console.log(world.history());
const place = world.table("node")[3];
console.log(Number(place.x).toFixed(3), place.name);
const heights = planet.layer("height");
planet.dispose();
console.log(heights[100].toFixed(1));
const levels = world.tilesAll({ node: "all" });
assert(levels.every((level) => level.check({ overworld: world }).ok));
console.log(levels[levels.length - 1].hash());
const kit = readFileSync(process.env.KIT ?? "");
console.log(wgen.tiles({ seed: "Zoë 7", kit, size: [48, 32] }).hash());
const { data } = wgen.plan({ seed: 7 }).tiles().picture({ width: 200 });
console.log(String(data.reduce((sum, byte) => sum + byte, 0)));
console.log(String(wgen.nodes({ seed: 7 }).write("json", { yUp: true }).length));
try {
    wgen.sphere({ size: 0 });
} catch (error) {
    assert(error instanceof WgenError);
    console.log(`${error.status}: ${error.message}`);
}
// @ts-expect-error: the types know each stage's options
assert.throws(() => wgen.sphere({ colour: "red" }));
// @ts-expect-error: a seed is not an object of options
assert.throws(() => wgen.plan(7), /in an object/);
// @ts-expect-error: nor is an object a value
assert.throws(() => wgen.tiles({ bind: { boss: "ogre" } }), /'bind' takes/);
assert.throws(() => wgen.tiles({ kit: kit.toString() }), /not its text/);

const peaks = [];
const before = world.hash();
for (let seed = 0; seed < Number(process.env.LEVELS); seed++) {
    wgen.tiles({ seed, size: 32 }).layer("tile");
    // The collector keeps its own time, which would hide or mimic a leak.
    if (seed % 250 === 0) globalThis.gc?.();
    peaks.push(process.resourceUsage().maxRSS);
}
assert.equal(world.hash(), before);
const [early, late] = [peaks[peaks.length / 2], peaks[peaks.length - 1]];
console.log(late < 1.1 * early ? "flat" : `${String(early)} to ${String(late)}`);
