// usage: node validate.js FILE.glb
// Fails on any error or warning of the Khronos validator, and prints the count of triangles.
const validator = require('gltf-validator');
const bytes = new Uint8Array(require('fs').readFileSync(process.argv[2]));

validator.validateBytes(bytes).then(({ issues, info }) => {
    if (issues.numErrors + issues.numWarnings > 0) {
        console.error(issues.messages);
        process.exit(1);
    }
    console.log(info.totalTriangleCount);
});
