/** Where the picture lies on the screen. Points of a picture are measured in its own widths. */
import type { Pair, Words } from "../protocol.js";

export interface Camera {
    /** It applies only to pictures of this kind. */
    space: string;
    /** The point in the middle; on a globe, its longitude and latitude. */
    x: number;
    y: number;
    /** Of the whole picture, in CSS pixels. */
    width: number;
}

export interface Shape {
    /** The world's space, or "globe". */
    space: string;
    /** The picture's height. */
    height: number;
    /** Of a globe. */
    radius: number;
    home: Pair;
    /** The width past which there is no more to see. */
    widest: number;
    /** A map, which had better fill the screen than fit on it. */
    spreads: boolean;
}

export const DEGREE = Math.PI / 180;
const FIT_SHARE = 0.94;
const LEAST_COVER = 0.45; // of the screen, that a fitted map must fill
const LEAST_ZOOM = 0.5;
const GLOBE_MIDDLE = 0.5;

function clamp(value: number, low: number, high: number): number {
    return Math.max(low, Math.min(high, value));
}

/** A camera on a picture, on a screen of some size. */
export class Lens {
    readonly camera: Camera;

    constructor(
        readonly shape: Shape,
        readonly size: Pair,
        camera: Camera | undefined,
    ) {
        this.camera = this.held(camera?.space === shape.space ? camera : this.opening());
    }

    get globe(): boolean {
        return this.shape.space === "globe";
    }

    get middle(): Pair {
        return [this.size[0] / 2, this.size[1] / 2];
    }

    get fittingWidth(): number {
        const share = this.shape.spreads ? 1 : FIT_SHARE;
        return share * Math.min(this.size[0], this.size[1] / this.shape.height);
    }

    whole(): Camera {
        const { space, height } = this.shape;
        const [x, y] = this.globe ? [this.camera.x, this.camera.y] : [0.5, height / 2];
        return { space, x, y, width: this.fittingWidth };
    }

    toScreen([x, y]: Pair): Pair {
        const [left, top] = this.centre();
        const { width } = this.camera;
        return [this.middle[0] + (x - left) * width, this.middle[1] + (y - top) * width];
    }

    toPicture([x, y]: Pair): Pair {
        const [left, top] = this.centre();
        const { width } = this.camera;
        return [left + (x - this.middle[0]) / width, top + (y - this.middle[1]) / width];
    }

    panned([across, down]: Pair): Camera {
        const { x, y, width } = this.camera;
        if (!this.globe)
            return this.held({ ...this.camera, x: x - across / width, y: y - down / width });
        const degrees = 1 / (width * this.shape.radius * DEGREE);
        const turn = (across * degrees) / Math.max(Math.cos(y * DEGREE), 0.3);
        return this.held({ ...this.camera, x: x - turn, y: y + down * degrees });
    }

    /** The point under `about` stays there. */
    zoomed(factor: number, about: Pair): Camera {
        const scaled = new Lens(this.shape, this.size, {
            ...this.camera,
            width: this.camera.width * factor,
        });
        const shift = 1 - scaled.camera.width / this.camera.width;
        return scaled.panned([
            (about[0] - this.middle[0]) * shift,
            (about[1] - this.middle[1]) * shift,
        ]);
    }

    /** Options of wgen-render for what is on the screen, at so many pixels to a CSS pixel. */
    window(ratio: number): Words {
        const width = Math.max(Math.round(this.camera.width * ratio), 1);
        const corner = this.toPicture([0, 0]).map((value) => Math.floor(value * width));
        return {
            width: String(width),
            window: this.size.map((side) => Math.ceil(side * ratio) + 1).join("x"),
            corner: corner.join(","),
            ...(this.globe && { at: `${this.camera.x.toFixed(5)},${this.camera.y.toFixed(5)}` }),
        };
    }

    private centre(): Pair {
        return this.globe ? [GLOBE_MIDDLE, GLOBE_MIDDLE] : [this.camera.x, this.camera.y];
    }

    private opening(): Camera {
        const { space, height, home, spreads } = this.shape;
        const [across, down] = this.size;
        const width = this.fittingWidth;
        if (this.globe) return { space, x: home[0], y: home[1], width };
        if (!spreads || width * width * height > LEAST_COVER * across * down)
            return { space, x: 0.5, y: height / 2, width };
        const covering = Math.max(across, down / height);
        const margin = across / covering / 2;
        return { space, x: clamp(home[0], margin, 1 - margin), y: height / 2, width: covering };
    }

    private held({ space, x, y, width }: Camera): Camera {
        const widest = Math.max(this.shape.widest, 2 * this.fittingWidth);
        width = clamp(width, LEAST_ZOOM * this.fittingWidth, widest);
        return this.globe
            ? { space, x: ((((x + 180) % 360) + 360) % 360) - 180, y: clamp(y, -90, 90), width }
            : { space, x: clamp(x, 0, 1), y: clamp(y, 0, this.shape.height), width };
    }
}
