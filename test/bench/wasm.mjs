// usage: wasm.mjs wasm|native planet|levels
// Prints the seconds that the npm package takes once it is warm, or that the tools take on one
// thread with no wide vectors.
import { execSync } from "node:child_process";

const [side, work] = process.argv.slice(2);
const { load } = await import(`${process.env.WGEN_BUILD}/npm/package/node.js`);
const wgen = await load();
const LEVELS = 200;
const inModule = {
    planet: () => wgen.sphere({ seed: 7, size: 256 }).plates().climate().rivers(),
    levels: () => {
        for (let seed = 1; seed <= LEVELS; seed++) wgen.tiles({ seed }).dispose();
    },
};
const commands = {
    planet: "wgen-sphere -j1 -s 7 --size 256 | wgen-plates -j1 | wgen-climate -j1 | wgen-rivers -j1",
    levels: `wgen-tiles -j1 --seeds 1..${LEVELS} -b`,
};
const env = { ...process.env, WGEN_SIMD: "none" };
const run = side === "wasm" ? inModule[work] : () => execSync(commands[work], { env, stdio: "ignore" });
run();
const start = performance.now();
run();
console.log((performance.now() - start) / 1000);
