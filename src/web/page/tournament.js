// A tournament's page: its cross table, its running games, and signing up.
import { ROOT, ask, command, pageOf, pageOfTournament } from "./api.js";
import { gameList, renew } from "./cards.js";
import { isYourMove } from "./describe.js";
import { button, fill, html, part, setText } from "./dom.js";
import { say } from "./words.js";

/** @typedef {import("./api.js").Outline} Outline */
/** @typedef {import("./api.js").Pairing} Pairing */
/** @typedef {import("./api.js").Tournament} Tournament */

const REFRESH_MS = 1500;

/**
 * "2½"
 * @param {number} points
 */
function pointsOf(points) {
    const fraction = ["", "¼", "½", "¾"][(4 * points) % 4];
    return points > 0 && points < 1 ? fraction : `${Math.floor(points)}${fraction}`;
}

/** @param {Outline} outline */
function titleOf({ tournament }) {
    return say("TOURNAMENT", { count: tournament });
}

/** @param {Outline} outline */
function termsOf({ clock, rated }) {
    return `${clock} · ${rated ? say("RATED") : say("CASUAL")}`;
}

/** @param {Outline} outline */
function stageOf({ status, cancelled, live, size, round, rounds }) {
    if (status === "open") return say("SIGNING_UP", { count: size });
    if (status === "over") return cancelled ? say("TOURNAMENT_CANCELLED") : say("TOURNAMENT_OVER");
    return live ? say("ROUND", { count: round, total: rounds }) : say("UNDER_WAY");
}

/** @param {Outline[]} outlines */
export function tournamentList(outlines) {
    const cards = outlines.map((outline) =>
        html(
            "a",
            { class: "card row", href: pageOfTournament(outline.tournament) },
            html(
                "div",
                {},
                html("strong", {}, titleOf(outline)),
                html("p", { class: "note" }, termsOf(outline)),
            ),
            html("span", {}, stageOf(outline)),
        ),
    );
    const list = html("div", { class: "entries" }, ...cards);
    return cards.length > 0 && html("section", {}, html("h2", {}, say("TOURNAMENTS")), list);
}

/**
 * Calls back with the tournament, or with the status of a failure, for as long as it may change.
 * @param {number | string} number
 * @param {(tournament: Tournament | null, status: number) => void} onAnswer
 * @returns {() => Promise<void>} Asks again at once.
 */
function follow(number, onAnswer) {
    let timer = 0;
    const refresh = async () => {
        const { status, data } = await ask(`tournaments/${number}`);
        clearTimeout(timer);
        onAnswer(status === 200 ? data : null, status);
        if (status !== 404 && data.status !== "over") timer = setTimeout(refresh, REFRESH_MS);
    };

    refresh();
    return refresh;
}

/**
 * The visitor's running game in a live tournament.
 * @param {Tournament} tournament
 */
function ownGame({ live, boards }) {
    return live ? boards.find((game) => game.you && game.status === "running")?.game : undefined;
}

/**
 * Takes a player whose game has ended to their next one.
 * @param {number} number
 */
export function awaitNextRound(number) {
    follow(number, (tournament) => {
        const game = tournament && ownGame(tournament);
        if (game) location.assign(pageOf(game));
    });
}

/**
 * One game, as one of its players sees it.
 * @param {Pairing} pairing
 * @param {number} entrant
 * @param {Tournament} tournament
 */
function resultMark(pairing, entrant, { entrants, key }) {
    const side = pairing.x === entrant ? "X" : "O";
    const other = entrants[side === "X" ? pairing.o : pairing.x].name;
    const outcome = pairing.result === "draw" ? "drew" : pairing.result === side ? "won" : "lost";
    const marks = {
        waiting: ["", ""],
        running: ["●", say("PLAYING_AGAINST", { other })],
        played: {
            won: ["1", say("BEAT", { other })],
            drew: ["½", say("DREW_WITH", { other })],
            lost: ["0", say("LOST_TO", { other })],
        }[outcome],
        forfeited: outcome === "won" ? ["+", say("WON_BY_FORFEIT")] : ["−", say("FORFEITED")],
        void: ["·", say("NO_RESULT")],
    };
    const [mark, title] = marks[pairing.state];
    const attributes = {
        class: `result ${pairing.result ? `has-${outcome}` : pairing.state}`,
        title,
    };
    const parts = [
        html("span", { "aria-hidden": "true" }, mark),
        html("span", { class: "unseen" }, title),
    ];

    if (!pairing.game) return html("span", attributes, ...parts);
    return html(
        "a",
        { ...attributes, href: pageOf(pairing.game) + (key ? `#${key}` : "") },
        ...parts,
    );
}

/** @param {Tournament} tournament */
function crossTable(tournament) {
    const { entrants, table, pairings, you } = tournament;
    /** @type {(one: number, other: number) => HTMLElement} */
    const meetings = (one, other) => {
        const games = pairings.filter(
            ({ x, o }) => (x === one && o === other) || (x === other && o === one),
        );
        const marks = games.map((pairing) => resultMark(pairing, one, tournament));
        return html("td", { class: one === other ? "self" : null }, ...marks);
    };
    /** @type {(text: string, title?: string) => HTMLElement} */
    const heading = (text, title) => html("th", { scope: "col", title: title ?? null }, text);
    const head = html(
        "tr",
        {},
        heading(say("PLAYER")),
        heading(say("POINTS")),
        ...table
            .map(({ entrant }) => entrants[entrant].name)
            .map((name) => heading([...name].slice(0, 3).join(""), name)),
        heading(say("TIEBREAK")),
    );
    const rows = table.map(({ entrant, rank, points, tiebreak }) => {
        const { name, left, won } = entrants[entrant];
        return html(
            "tr",
            { class: entrant === you ? "you" : null },
            html(
                "th",
                { scope: "row" },
                html("span", { class: "rank" }, won ? "🏆" : String(rank)),
                html("bdi", {}, name),
                left && html("span", { class: "badge" }, say("HAS_LEFT")),
            ),
            html("td", { class: "points" }, pointsOf(points)),
            ...table.map((other) => meetings(entrant, other.entrant)),
            html("td", { class: "note" }, pointsOf(tiebreak)),
        );
    });
    return html(
        "div",
        { class: "card cross", role: "region", tabindex: 0, "aria-label": say("CROSS_TABLE") },
        html("table", {}, html("thead", {}, head), html("tbody", {}, ...rows)),
    );
}

/** @param {Tournament} tournament */
function standingsOf(tournament) {
    const { entrants, table, pairings } = tournament;
    const names = (/** @type {typeof entrants} */ list) => list.map(({ name }) => name).join(", ");
    const leftOut = entrants.filter((_, at) => !table.some(({ entrant }) => entrant === at));

    if (pairings.length === 0) {
        const items = entrants.map(({ name }) => html("li", {}, html("bdi", {}, name)));
        return [items.length > 0 && html("ol", { class: "card entrants" }, ...items)];
    }
    return [
        crossTable(tournament),
        leftOut.length > 0 &&
            html("p", { class: "note" }, say("LEFT_OUT", { list: names(leftOut) })),
    ];
}

export class TournamentPage {
    #title = html("h1");
    #stage = html("p", { class: "status", role: "status" });
    #actions = html("div", { class: "actions" });
    #trouble = html("p", { class: "lost", role: "alert" });
    #standings = html("div");
    #boards = html("div");
    element = html(
        "div",
        { class: "tournament" },
        this.#trouble,
        html("div", { class: "card" }, this.#title, this.#stage, this.#actions),
        this.#standings,
        this.#boards,
    );
    /** @type {Tournament | null} */
    #last = null;
    #refresh;

    /** @param {string} number */
    constructor(number) {
        this.#refresh = follow(number, (tournament, status) => {
            setText(this.#trouble, status === 200 ? "" : say("LOST"));
            if (tournament) this.#show(tournament);
            else if (!this.#last) this.#showMissing(status);
        });
    }

    /** @param {number} status */
    #showMissing(status) {
        const heading = html("h1", {}, status === 404 ? say("NO_TOURNAMENT") : say("LOST"));
        const lobby = html("a", { class: "button", href: ROOT }, say("TO_LOBBY"));
        fill(part("main"), html("section", { class: "card narrow" }, heading, lobby));
    }

    /** @param {Tournament} tournament */
    #show(tournament) {
        const { boards, key, entrants } = tournament;
        const winners = entrants.filter(({ won }) => won).map(({ name }) => name);
        const own = ownGame(tournament);
        const sorted = [...boards].sort((a, b) => Number(!!b.you) - Number(!!a.you));
        const title = titleOf(tournament);

        if (own && this.#last && own !== ownGame(this.#last)) location.assign(pageOf(own));
        this.#last = tournament;
        if (key) history.replaceState(null, "", `#${key}`);
        if (!this.element.isConnected) fill(part("main"), this.element);
        setText(this.#title, title);
        setText(part("aside"), termsOf(tournament));
        setText(
            this.#stage,
            winners.length ? say("WINNERS", { list: winners.join(", ") }) : stageOf(tournament),
        );
        document.title = boards.some(isYourMove) ? say("TITLE_YOUR_MOVE", { text: title }) : title;

        const apart = { ...tournament, boards: null };
        renew(this.#actions, apart, () => this.#choices(tournament));
        renew(this.#standings, apart, () => standingsOf(tournament));
        renew(this.#boards, sorted, () => [
            gameList(say("LIVE_GAMES"), sorted, key ? `#${key}` : ""),
        ]);
    }

    /** @param {Tournament} tournament */
    #choices({ tournament, status, you, entrants, mayJoin, mayDirect }) {
        /** @type {(label: string, words: string, kind: string, question?: string) => HTMLElement} */
        const action = (label, words, kind, question) => {
            const send = async () => {
                if (question && !confirm(question)) return;
                await command(`!${words} ${tournament}`);
                this.#refresh();
            };
            return button(label, send, {
                class: `button ${kind}`,
                "data-do": words.split(" ").pop() ?? "",
            });
        };
        const isOpen = status === "open";
        const isIn = you !== null && !entrants[you].left;

        if (status === "over") return [];
        return [
            isOpen && !isIn && !mayJoin && html("p", { class: "note" }, say("JOIN_HOW")),
            mayJoin && action(say("JOIN"), "join", "primary"),
            mayDirect && isOpen && action(say("START_TOURNAMENT"), "tournament start", "primary"),
            isIn && action(say("LEAVE"), "leave", "", isOpen ? "" : say("SURE_LEAVE_TOURNAMENT")),
            mayDirect &&
                action(say("CANCEL_GAME"), "tournament cancel", "", say("SURE_CANCEL_TOURNAMENT")),
        ];
    }
}
