// Prints the seconds that rot.js takes to dig a 256 by 256 dungeon, without starting Node.
const ROT = require("rot-js");
ROT.RNG.setSeed(7);
const tiles = new Uint8Array(256 * 256);
const start = performance.now();
new ROT.Map.Digger(256, 256).create((x, y, wall) => (tiles[y * 256 + x] = wall));
console.log((performance.now() - start) / 1000);
