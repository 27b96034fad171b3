/** Goes between the map and the levels behind its places, and keeps the map as it was left. */
import type { Store } from "./store.js";
import type { Camera } from "./view/camera.js";
import type { Viewer } from "./view/viewer.js";

export class Walker {
    private mapCamera: Camera | undefined;

    constructor(
        private readonly store: Store,
        private readonly viewer: Viewer,
    ) {}

    enter(node: number): void {
        const { state } = this.store;
        if (state.node === undefined) this.mapCamera = state.camera;
        this.store.go({ node, place: undefined, camera: undefined, sheet: false });
    }

    /** Marks a place, and brings it to the middle of the map. */
    find(place: number): void {
        const { node, camera } = this.store.state;
        this.store.go({
            node: undefined,
            place,
            camera: node === undefined ? camera : this.mapCamera,
            sheet: false,
        });
        this.viewer.reveal("always");
    }

    /** Back to the map, as it was left. */
    leave(): void {
        this.store.go({ node: undefined, place: this.store.state.node, camera: this.mapCamera });
        this.viewer.reveal("if hidden");
    }
}
