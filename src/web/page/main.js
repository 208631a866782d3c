// Chooses the page by the address.
import { ROOT } from "./api.js";
import { fill, part } from "./dom.js";
import { GamePage } from "./game.js";
import { LobbyPage } from "./lobby.js";
import { signInPage } from "./sign_in.js";
import { TournamentPage } from "./tournament.js";

const [section, number] = location.pathname.slice(ROOT.length).split("/");

if (section === "games") new GamePage(number);
else if (section === "tournaments") new TournamentPage(number);
else
    fill(
        part("main"),
        location.hash ? signInPage(location.hash.slice(1)) : new LobbyPage().element,
    );

// A link that differs only in its key or ticket does not load the page again by itself.
addEventListener("hashchange", () => location.reload());
