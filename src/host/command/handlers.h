/* The function that runs each command, by the file that it is in. */
#pragma once

#include "host/command/request.h"

/* admin.c */
void command_admin(Request *request);

/* coach_commands.c */
void command_ahead(Request *request);
void command_hint(Request *request);
void command_retry(Request *request);
void command_review(Request *request);

/* answer.c */
void command_accept(Request *request);
void command_cancel(Request *request);
void command_decline(Request *request);

/* block.c */
void command_block(Request *request);
void command_unblock(Request *request);

/* challenge.c */
void command_challenge(Request *request);
void command_play(Request *request);
void command_rematch(Request *request);

/* end.c */
void command_end(Request *request);

/* help.c */
void command_help(Request *request);
void command_rules(Request *request);

/* identity.c */
void command_forget(Request *request);
void command_link(Request *request);
void command_name(Request *request);

/* move.c */
void command_claim(Request *request);
void command_move(Request *request);
void command_resign(Request *request);

/* offers.c */
void command_draw(Request *request);
void command_undo(Request *request);

/* practice.c */
void command_learn(Request *request);
void command_puzzle(Request *request);

/* replay.c */
void command_export(Request *request);
void command_replay(Request *request);
void command_uttt(Request *request);

/* seat_codes.c */
void command_seat(Request *request);

/* seek.c */
void command_notify(Request *request);
void command_seek(Request *request);

/* set.c */
void command_set(Request *request);

/* show.c */
void command_board(Request *request);
void command_games(Request *request);

/* stats.c */
void command_history(Request *request);
void command_stats(Request *request);
void command_top(Request *request);

/* talk.c */
void command_mute(Request *request);
void command_say(Request *request);
void command_unmute(Request *request);

/* tournament.c */
void command_join(Request *request);
void command_leave(Request *request);
void command_standings(Request *request);
void command_tournament(Request *request);

/* watch.c */
void command_open(Request *request);
void command_unwatch(Request *request);
void command_watch(Request *request);

/* web.c */
void command_web(Request *request);
