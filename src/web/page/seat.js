// A player's line beside the board: mark, name, rating and clock.
import { nameOf } from "./describe.js";
import { fill, html, mark, setText } from "./dom.js";
import { say } from "./words.js";

const LOW_MS = 20000;

/**
 * 0:07.5, 4:52, 1:30:00, or days and hours.
 * @param {number} left In milliseconds.
 */
function face(left) {
    const seconds = Math.floor(left / 1000);
    const hours = Math.floor(seconds / 3600);
    const minutes = Math.floor(seconds / 60) % 60;
    const two = (/** @type {number} */ number) => String(number).padStart(2, "0");

    if (hours >= 24) return say("DAYS_LEFT", { count: Math.floor(hours / 24), total: hours % 24 });
    if (hours > 0) return `${hours}:${two(minutes)}:${two(seconds % 60)}`;
    const tenths = left < 10000 ? `.${Math.floor(left / 100) % 10}` : "";
    return `${minutes}:${two(seconds % 60)}${tenths}`;
}

/** @param {import("./api.js").Seat} seat */
function ratingOf({ rating, unsure, gain }) {
    if (rating === undefined) return null;

    const change = gain !== undefined && `${gain < 0 ? "−" : "+"}${Math.abs(gain)}`;
    return html(
        "span",
        { class: "rating", title: unsure ? say("UNSURE_RATING") : say("RATING") },
        `${rating}${unsure ? "?" : ""} `,
        change && html("span", { class: change.startsWith("+") ? "gain" : "loss" }, change),
    );
}

export class SeatLine {
    #who = html("div", { class: "who" });
    #clock = html("div", { class: "clock", role: "timer" });
    #timer = 0;

    /** @param {"near" | "far"} end */
    constructor(end) {
        this.element = html("div", { class: `seat ${end}` }, this.#who, this.#clock);
    }

    /**
     * Call it when an update has just come, since the clock runs from now.
     * @param {import("./api.js").Game} game
     * @param {import("./api.js").Side} side
     */
    show(game, side) {
        const seat = game.seats[side];
        const isOnTurn = game.status === "running" && game.turn === side;
        const since = performance.now();
        const runs = isOnTurn && game.ticking;

        this.element.dataset.side = side;
        this.element.classList.toggle("on-turn", isOnTurn);
        fill(
            this.#who,
            !(game.toss && game.status === "challenge") && mark(side),
            html("span", { class: "unseen" }, side),
            html("bdi", { class: "name" }, nameOf(game, side)),
            seat.kind === "bot" && html("span", { class: "badge" }, say("BOT")),
            ratingOf(seat),
        );
        this.#clock.hidden = seat.left === undefined;
        this.stop();

        const tick = () => {
            const left = Math.max(0, (seat.left ?? 0) - (runs ? performance.now() - since : 0));
            setText(this.#clock, face(left));
            this.#clock.classList.toggle("low", left < LOW_MS);
        };
        tick();
        if (runs) this.#timer = setInterval(tick, 100);
    }

    stop() {
        clearInterval(this.#timer);
    }
}
