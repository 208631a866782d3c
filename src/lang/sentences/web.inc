/* What chats are told of the web board, and what its server answers. The page's own words are in
 * page.inc. */

/* In chats */
SENTENCE(SAY_USAGE_WEB, "web [#7|logout]")
SENTENCE(SAY_SUMMARY_WEB, "{prefix}web: tap to move in a browser")
SENTENCE(SAY_DETAILS_WEB,
    "Gives the link on which anyone can watch a game, and privately one that signs your browser in "
    "to play. {prefix}web logout signs all your browsers out.\n"
    "With {prefix}set listed on, a room's new games are in the lobby for all to see.")
SENTENCE(SAY_LIVE_BOARD, "Live: {link}")
SENTENCE(SAY_CHALLENGE_LINK, "Or send them this link: {link}")
SENTENCE(SAY_WATCH_ON_THE_WEB, "Watch {game}: {link}")
SENTENCE(SAY_LINK_ONLY_WHERE_PLAYED,
    "I give the link to {game} only where it is played, unless both players {prefix}open it.")
PLURAL(SAY_SIGN_IN_LINK,
    "This link signs your browser in, once, within {count} minute. Show it to nobody: whoever uses "
    "it can play as you.\n"
    "{link}",
    "This link signs your browser in, once, within {count} minutes. Show it to nobody: whoever uses "
    "it can play as you.\n"
    "{link}")
SENTENCE(SAY_SIGN_IN_SENT, "I am sending you privately a link that signs you in to play.")
SENTENCE(SAY_SIGN_IN_UNSENT, "to play in a browser, send me the word web in a direct chat.")
SENTENCE(SAY_SIGNED_IN_ALREADY, "you are signed in here.")
SENTENCE(SAY_SIGNED_OUT, "all your browsers are signed out.")
SENTENCE(SAY_NO_WEB, "my operator has not turned the web board on.")
SENTENCE(SAY_OPENED_ON_THE_WEB,
    "game {game} is open: anyone can find it on the web, or {prefix}watch {game}")
SENTENCE(SAY_PASSED_ON_TO_PAGE, "passed on to the page and the other chats of {game}.")
SENTENCE(SAY_LISTED_ON, "strangers can now find and watch the games that begin here.")
SENTENCE(SAY_LISTED_OFF, "strangers can no longer find the games that begin here.")
/* TRANSLATORS: The mark of a guest must come before the name, and be short. */
SENTENCE(SAY_GUEST_NAME, "guest {name}")

/* Commands that a page may not give */
SENTENCE(SAY_ONLY_IN_A_CHAT, "that cannot be done from a browser. Send it to me in a chat.")
SENTENCE(SAY_NOT_FOR_GUESTS, "a guest cannot do that. Sign in from a chat first.")
SENTENCE(SAY_CHALLENGE_BY_LINK,
    "people are challenged by name in a chat. Here, {prefix}challenge by itself makes a link to "
    "pass on.")

/* The server's refusals */
SENTENCE(SAY_WEB_NOT_FOUND, "There is nothing here, or it takes a link with its key.")
SENTENCE(SAY_WEB_WRONG_METHOD, "This address takes only {text}.")
SENTENCE(SAY_WEB_OTHER_ORIGIN, "That request came from another site. Open this one as {link}")
SENTENCE(SAY_WEB_NOT_JSON, "The body must be one JSON object, in UTF-8.")
SENTENCE(SAY_WEB_BAD_BODY, "The body lacks a member, or has one of the wrong type: {text}")
SENTENCE(SAY_WEB_TOO_LARGE, "The body may have at most {count} bytes.")
SENTENCE(SAY_WEB_SIGN_IN_FIRST, "You are not signed in.")
SENTENCE(SAY_WEB_BAD_TICKET, "That link is used or too old. Send {prefix}web in a chat for a new one.")
SENTENCE(SAY_WEB_NO_GUESTS, "Guests cannot play here. Sign in with a link from a chat.")
SENTENCE(SAY_WEB_TOO_MANY_GUESTS, "There are too many guests just now. Try again later.")
SENTENCE(SAY_WEB_TOO_FAST, "That was too much at once. Try again in a moment.")
SENTENCE(SAY_WEB_BUSY, "The server has too much to do. Try again in a moment.")
SENTENCE(SAY_WEB_MOVED_ON, "The game has changed since you saw it, so nothing was done.")
SENTENCE(SAY_WEB_NO_REVIEW, "This game has no review just now.")
SENTENCE(SAY_WEB_NOT_SAVED, "The server could not save that, so nothing has changed. Try again.")
SENTENCE(SAY_WEB_HEAD_TOO_LARGE, "The headers may have at most {count} bytes.")
