/** While a globe is being turned, wraps wgen's map round it. wgen draws it afresh when it stops. */
import { DEGREE, type Lens } from "./camera.js";

const MOST_PIXELS = 120_000;

export class Globe {
    private readonly map: Uint32Array;
    private readonly width: number;
    private readonly height: number;
    private readonly canvas = document.createElement("canvas");

    /** `map` is equirectangular. */
    constructor(map: ImageBitmap) {
        const { width, height } = map;
        const pen = this.pen(width, height);
        pen.drawImage(map, 0, 0);
        this.map = new Uint32Array(pen.getImageData(0, 0, width, height).data.buffer);
        this.width = width;
        this.height = height;
    }

    /** A picture that covers the screen. */
    turned(lens: Lens): CanvasImageSource {
        const { camera, size, middle } = lens;
        const step = Math.max(Math.sqrt((size[0] * size[1]) / MOST_PIXELS), 1);
        const image = new ImageData(Math.ceil(size[0] / step), Math.ceil(size[1] / step));
        const pixels = new Uint32Array(image.data.buffer);
        const radius = camera.width * lens.shape.radius;
        const [sine, cosine] = [Math.sin(camera.y * DEGREE), Math.cos(camera.y * DEGREE)];
        for (let y = 0, at = 0; y < image.height; y++) {
            const north = (middle[1] - (y + 0.5) * step) / radius;
            for (let x = 0; x < image.width; x++, at++) {
                const east = ((x + 0.5) * step - middle[0]) / radius;
                const near = Math.sqrt(1 - east * east - north * north);
                if (!(near > 0)) continue;
                const turns = Math.atan2(east, near * cosine - north * sine) / (2 * Math.PI);
                const column = Math.floor((turns + camera.x / 360 + 1.5) * this.width) % this.width;
                const down = Math.acos(near * sine + north * cosine) / Math.PI;
                pixels[at] = this.map[Math.floor(down * this.height) * this.width + column] ?? 0;
            }
        }
        this.pen(image.width, image.height).putImageData(image, 0, 0);
        return this.canvas;
    }

    private pen(width: number, height: number): CanvasRenderingContext2D {
        Object.assign(this.canvas, { width, height });
        return this.canvas.getContext("2d", {
            willReadFrequently: true,
        }) as CanvasRenderingContext2D;
    }
}
