// Stepping through a game's moves, and the review's graph of who was ahead.
import { ask, startGame } from "./api.js";
import { moveOf, nameOf } from "./describe.js";
import { button, fill, html, icon, setAttributes, svg } from "./dom.js";
import { say } from "./words.js";

/** @typedef {import("./api.js").Game} Game */
/** @typedef {import("./api.js").Mistake} Mistake */
/** @typedef {import("./api.js").Review} Review */

const REVIEW_POLL_MS = 1000;

/** @param {number} move Counted from 1. */
function sideOf(move) {
    return move % 2 === 1 ? "X" : "O";
}

export class Stepper {
    #slider = html("input", { type: "range", min: 0, "aria-label": say("MOVES") });

    /** @param {(plies: number) => void} onStep */
    constructor(onStep) {
        /** @type {[string, string, string, () => number][]} */
        const steps = [
            ["Home", say("FIRST"), "M7 6v12M17 6l-6 6 6 6", () => 0],
            ["ArrowLeft", say("BACK"), "M15 6l-6 6 6 6", () => this.#slider.valueAsNumber - 1],
            ["ArrowRight", say("FORWARD"), "M9 6l6 6-6 6", () => this.#slider.valueAsNumber + 1],
            ["End", say("LATEST"), "M17 6v12M7 6l6 6-6 6", () => Infinity],
        ];
        this.buttons = steps.map(([key, label, path, to]) =>
            button(icon("icon", path), () => onStep(to()), {
                class: "button quiet",
                "aria-label": label,
                "data-step": key,
            }),
        );
        const [first, back, forward, latest] = this.buttons;
        this.element = html(
            "div",
            { class: "stepper" },
            first,
            back,
            this.#slider,
            forward,
            latest,
        );
        this.#slider.addEventListener("input", () => onStep(this.#slider.valueAsNumber));
        document.addEventListener("keydown", (event) => {
            const step = steps.find(([key]) => key === event.key);
            const isTaken = event.defaultPrevented || event.target instanceof HTMLInputElement;
            if (!step || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
            event.preventDefault();
            onStep(step[3]());
        });
    }

    /**
     * @param {Game} game
     * @param {number} plies How many of its moves are on the board.
     */
    show(game, plies) {
        const total = game.moves.length;

        this.element.hidden = game.status === "challenge";
        setAttributes(this.#slider, { max: total, "aria-valuetext": moveOf(game, plies) });
        this.#slider.valueAsNumber = plies;
        this.buttons.forEach((element, at) =>
            element.setAttribute("aria-disabled", String(plies === (at < 2 ? 0 : total))),
        );
        this.buttons[3].classList.toggle("calls", plies < total && game.status === "running");
    }
}

export class ReviewGraph {
    element = html("section", { class: "card review", hidden: true });
    /** @type {Review | null} */
    #review = null;
    #isAsked = false;
    #cursor = svg("path", { class: "cursor" });

    /** @param {(plies: number) => void} onStep */
    constructor(onStep) {
        this.onStep = onStep;
    }

    /**
     * @param {Game} game
     * @param {number} plies How many of its moves are on the board.
     */
    show(game, plies) {
        this.#cursor.setAttribute("d", `M${plies} 0V100`);
        if (this.#isAsked || game.status !== "over" || game.puzzle || game.moves.length < 2) return;
        this.#isAsked = true;
        this.#load(game);
    }

    /**
     * The mistake that follows so many moves, if one does.
     * @param {number} plies
     */
    mistakeAfter(plies) {
        return this.#review?.mistakes.find(({ move }) => move === plies + 1);
    }

    /** @param {Game} game */
    async #load(game) {
        const heading = html("h2", {}, say("REVIEW"));
        const { status, data } = await ask(`games/${game.game}/review`);

        this.element.hidden = status === 404 || status === 409;
        if (status === 200) {
            this.#review = data;
            fill(this.element, heading, this.#graph(game, data), ...this.#mistakes(game, data));
        } else if (!this.element.hidden) {
            fill(this.element, heading, html("p", { class: "note" }, say("REVIEWING")));
            setTimeout(() => this.#load(game), REVIEW_POLL_MS);
        }
    }

    /**
     * X's share of the height is X's chance after each move.
     * @param {Game} game
     * @param {Review} review
     */
    #graph(game, { chances, mistakes }) {
        const width = chances.length - 1;
        const curve = `M${chances.map((chance, ply) => `${ply} ${100 - chance}`).join("L")}`;
        const graph = svg(
            "svg",
            {
                viewBox: `0 0 ${width} 100`,
                preserveAspectRatio: "none",
                role: "img",
                "aria-label": say("GRAPH"),
            },
            svg("path", { class: "area X", d: `${curve}V100H0z` }),
            svg("path", { class: "area O", d: `${curve}V0H0z` }),
            svg("path", { class: "even", d: `M0 50H${width}` }),
            svg("path", { class: "curve", d: curve }),
            this.#cursor,
            ...mistakes.map(({ move }) =>
                svg("path", { class: "slip", d: `M${move} ${100 - chances[move]}h0` }),
            ),
        );
        const seek = (/** @type {PointerEvent} */ event) => {
            const box = graph.getBoundingClientRect();
            if (event.buttons)
                this.onStep(Math.round((width * (event.clientX - box.left)) / box.width));
        };

        graph.addEventListener("pointerdown", seek);
        graph.addEventListener("pointermove", seek);
        return html(
            "div",
            { class: "graph" },
            graph,
            html("bdi", { class: "top" }, nameOf(game, "O")),
            html("bdi", { class: "bottom" }, nameOf(game, "X")),
        );
    }

    /**
     * @param {Game} game
     * @param {Review} review
     */
    #mistakes(game, { chances, mistakes }) {
        if (mistakes.length === 0) return [html("p", { class: "note" }, say("NO_MISTAKE"))];
        const isOwn = (/** @type {Mistake} */ { move }) => Number(sideOf(move) === game.you);
        const sorted = [...mistakes].sort((one, other) => isOwn(other) - isOwn(one));

        return sorted.map(({ move, reason }) => {
            const side = sideOf(move);
            const [from, to] = [move - 1, move].map((ply) =>
                side === "X" ? chances[ply] : 100 - chances[ply],
            );
            const values = { move, name: nameOf(game, side), from, to };
            const text = side === game.you ? say("OWN_MISTAKE", values) : say("MISTAKE", values);
            const words = html("span", {}, text, html("span", { class: "note" }, reason));
            const look = () => {
                this.onStep(move - 1);
                scrollTo({ top: 0 });
            };
            const retry = () => startGame(`!retry #${game.game} ${move}`);
            return html(
                "div",
                { class: "field" },
                button(words, look, { class: "button mistake", "data-side": side }),
                !!game.you && button(say("RETRY"), retry, { "data-do": "retry" }),
            );
        });
    }
}
