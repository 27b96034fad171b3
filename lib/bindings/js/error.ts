/** In the order of wgen_status. */
export const statuses = [
    "ok",
    "usage",
    "bad-input",
    "unmet",
    "limit",
    "no-memory",
    "cancelled",
    "io",
    "broken",
] as const;

export type Status = (typeof statuses)[number];

/** What every call throws when it fails. wgen(3) explains each status. */
export class WgenError extends Error {
    override name = "WgenError";

    constructor(
        readonly status: Status,
        message: string,
    ) {
        super(message);
    }
}
