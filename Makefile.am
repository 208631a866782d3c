AM_CPPFLAGS = -D_DEFAULT_SOURCE -I$(srcdir)/src $(DEPS_CFLAGS)
AM_CFLAGS = -std=c11 $(STRICT_CFLAGS) $(SANITIZER_CFLAGS)
ARFLAGS = cr
LDADD = libutttd.a $(DEPS_LIBS)

bin_PROGRAMS = utttd
utttd_SOURCES = src/main.c src/service.c src/service.h

noinst_LIBRARIES = libutttd.a
libutttd_a_SOURCES = \
	src/ai/amateur.c \
	src/ai/engine/budget.h \
	src/ai/engine/net.c src/ai/engine/net.h \
	src/ai/engine/net_avx2.c \
	src/ai/engine/net_tables.c \
	src/ai/engine/node.c src/ai/engine/node.h \
	src/ai/engine/patterns.c src/ai/engine/patterns.h \
	src/ai/engine/search.c src/ai/engine/search.h \
	src/ai/engine/solve.c src/ai/engine/solve.h \
	src/ai/engine/weights.c src/ai/engine/weights.h src/ai/engine/weights.inc \
	src/ai/expert.c \
	src/ai/mind.c src/ai/mind.h \
	src/ai/opinion.h \
	src/ai/player.c src/ai/player.h \
	src/ai/pool.c src/ai/pool.h \
	src/ai/protocol.c src/ai/protocol.h \
	src/ai/puzzles.c src/ai/puzzles.h src/ai/puzzles.inc \
	src/ai/random.c \
	src/ai/review.c src/ai/review.h \
	src/base/config.c src/base/config.h \
	src/base/config_internal.h \
	src/base/config_reader.c \
	src/base/ini_file.c src/base/ini_file.h \
	src/base/library.c src/base/library.h \
	src/base/log.c src/base/log.h \
	src/base/notify.c src/base/notify.h \
	src/base/text.c src/base/text.h \
	src/base/world.c src/base/world.h \
	src/chat/chat.c src/chat/chat.h \
	src/chat/console/console.c src/chat/console/console.h \
	src/chat/console/format.c src/chat/console/format.h \
	src/chat/irc/channels.c src/chat/irc/channels.h \
	src/chat/irc/compose.c src/chat/irc/compose.h \
	src/chat/irc/connection.c src/chat/irc/connection.h \
	src/chat/irc/formatting.c src/chat/irc/formatting.h \
	src/chat/irc/inbound.c src/chat/irc/inbound.h \
	src/chat/irc/irc.c src/chat/irc/irc.h \
	src/chat/irc/link.c src/chat/irc/link.h \
	src/chat/irc/login.c src/chat/irc/login.h \
	src/chat/irc/members.c src/chat/irc/members.h \
	src/chat/irc/message.c src/chat/irc/message.h \
	src/chat/irc/options.c src/chat/irc/options.h \
	src/chat/irc/outbound.c src/chat/irc/outbound.h \
	src/chat/irc/pacer.c src/chat/irc/pacer.h \
	src/chat/irc/people.c src/chat/irc/people.h \
	src/chat/irc/places.c src/chat/irc/places.h \
	src/chat/irc/probe.c src/chat/irc/probe.h \
	src/chat/irc/session.c src/chat/irc/session.h \
	src/chat/irc/support.c src/chat/irc/support.h \
	src/chat/matrix/account.c src/chat/matrix/account.h \
	src/chat/matrix/api.c src/chat/matrix/api.h \
	src/chat/matrix/compose.c src/chat/matrix/compose.h \
	src/chat/matrix/e2ee.h \
	src/chat/matrix/gaps.c src/chat/matrix/gaps.h \
	src/chat/matrix/http.c src/chat/matrix/http.h \
	src/chat/matrix/inbound.c src/chat/matrix/inbound.h \
	src/chat/matrix/join_task.c src/chat/matrix/join_task.h \
	src/chat/matrix/joins.c src/chat/matrix/joins.h \
	src/chat/matrix/last_word.c src/chat/matrix/last_word.h \
	src/chat/matrix/login.c src/chat/matrix/login.h \
	src/chat/matrix/matrix.c src/chat/matrix/matrix.h \
	src/chat/matrix/media.c src/chat/matrix/media.h \
	src/chat/matrix/options.c src/chat/matrix/options.h \
	src/chat/matrix/parking.c src/chat/matrix/parking.h \
	src/chat/matrix/pills.c src/chat/matrix/pills.h \
	src/chat/matrix/probe.c src/chat/matrix/probe.h \
	src/chat/matrix/rooms.c src/chat/matrix/rooms.h \
	src/chat/matrix/sender.c src/chat/matrix/sender.h \
	src/chat/matrix/sync.c src/chat/matrix/sync.h \
	src/chat/matrix/timeline.c src/chat/matrix/timeline.h \
	src/chat/matrix/value.c src/chat/matrix/value.h \
	src/chat/redial.c src/chat/redial.h \
	src/chat/web/cipher.c src/chat/web/cipher.h \
	src/chat/web/uploads.c src/chat/web/uploads.h \
	src/chat/web/web.c src/chat/web/web.h \
	src/chat/xmpp/account.c src/chat/xmpp/account.h \
	src/chat/xmpp/archive.c src/chat/xmpp/archive.h \
	src/chat/xmpp/content.c src/chat/xmpp/content.h \
	src/chat/xmpp/dial.c src/chat/xmpp/dial.h \
	src/chat/xmpp/draft.c src/chat/xmpp/draft.h \
	src/chat/xmpp/expat_guard.c src/chat/xmpp/expat_guard.h \
	src/chat/xmpp/framer.c src/chat/xmpp/framer.h \
	src/chat/xmpp/inbound.c src/chat/xmpp/inbound.h \
	src/chat/xmpp/invite.c src/chat/xmpp/invite.h \
	src/chat/xmpp/iq.c src/chat/xmpp/iq.h \
	src/chat/xmpp/jid.c src/chat/xmpp/jid.h \
	src/chat/xmpp/link.c src/chat/xmpp/link.h \
	src/chat/xmpp/members.c src/chat/xmpp/members.h \
	src/chat/xmpp/occupants.c src/chat/xmpp/occupants.h \
	src/chat/xmpp/omemo.h \
	src/chat/xmpp/options.c src/chat/xmpp/options.h \
	src/chat/xmpp/outbound.c src/chat/xmpp/outbound.h \
	src/chat/xmpp/places.c src/chat/xmpp/places.h \
	src/chat/xmpp/presence.c src/chat/xmpp/presence.h \
	src/chat/xmpp/probe.c src/chat/xmpp/probe.h \
	src/chat/xmpp/room.c src/chat/xmpp/room.h \
	src/chat/xmpp/secrecy.c src/chat/xmpp/secrecy.h \
	src/chat/xmpp/service.c src/chat/xmpp/service.h \
	src/chat/xmpp/setbacks.c src/chat/xmpp/setbacks.h \
	src/chat/xmpp/stanza.c src/chat/xmpp/stanza.h \
	src/chat/xmpp/upload.c src/chat/xmpp/upload.h \
	src/chat/xmpp/xml_stream.c src/chat/xmpp/xml_stream.h \
	src/chat/xmpp/xmpp.c src/chat/xmpp/xmpp.h \
	src/game/clock.c src/game/clock.h \
	src/game/notation.c src/game/notation.h \
	src/game/position.c src/game/position.h \
	src/game/record.c src/game/record.h \
	src/host/announce.c src/host/announce.h \
	src/host/apology.c src/host/apology.h \
	src/host/bot.c src/host/bot.h \
	src/host/caption.c src/host/caption.h \
	src/host/challenge.c src/host/challenge.h \
	src/host/choose.c src/host/choose.h \
	src/host/coach.c src/host/coach.h \
	src/host/code.c src/host/code.h \
	src/host/commands.c src/host/commands.h \
	src/host/commands/admin.c \
	src/host/commands/answer.c \
	src/host/commands/claim.c \
	src/host/commands/forget.c \
	src/host/commands/help.c \
	src/host/commands/hint.c \
	src/host/commands/link.c \
	src/host/commands/move.c \
	src/host/commands/name.c \
	src/host/commands/relay.c \
	src/host/commands/rematch.c \
	src/host/commands/replay.c \
	src/host/commands/review.c \
	src/host/commands/set.c \
	src/host/commands/show.c \
	src/host/commands/stats.c \
	src/host/commands/watch.c \
	src/host/courier.c src/host/courier.h \
	src/host/departure.c src/host/departure.h \
	src/host/envelope.c src/host/envelope.h \
	src/host/expiry.c src/host/expiry.h \
	src/host/finder.c src/host/finder.h \
	src/host/glicko.c src/host/glicko.h \
	src/host/host.c src/host/host.h \
	src/host/intake.c src/host/intake.h \
	src/host/internal.h \
	src/host/line.c src/host/line.h \
	src/host/offer.c src/host/offer.h \
	src/host/people.c src/host/people.h \
	src/host/puzzle.c src/host/puzzle.h \
	src/host/rating.c src/host/rating.h \
	src/host/referee.c src/host/referee.h \
	src/host/request.c src/host/request.h \
	src/host/say.c src/host/say.h \
	src/host/seat.c src/host/seat.h \
	src/host/sentences.h \
	src/host/settings.c src/host/settings.h \
	src/host/sheet.c src/host/sheet.h \
	src/host/style.c src/host/style.h \
	src/host/terms.c src/host/terms.h \
	src/host/throttle.c src/host/throttle.h \
	src/host/timing.c src/host/timing.h \
	src/host/unreadable.c src/host/unreadable.h \
	src/host/uptime.c src/host/uptime.h \
	src/host/whisper.c src/host/whisper.h \
	src/render/chances.c \
	src/render/compact.c \
	src/render/emoji.c \
	src/render/json.c \
	src/render/render.h \
	src/render/text.c \
	src/render/words.c \
	src/store/accounts.c src/store/accounts.h \
	src/store/backup.c src/store/backup.h \
	src/store/cache.c src/store/cache.h \
	src/store/census.c src/store/census.h \
	src/store/erasure.c src/store/erasure.h \
	src/store/follows.c src/store/follows.h \
	src/store/games.c src/store/games.h \
	src/store/ignored.c src/store/ignored.h \
	src/store/outbox.c src/store/outbox.h \
	src/store/places.c src/store/places.h \
	src/store/players.c src/store/players.h \
	src/store/questions.c src/store/questions.h \
	src/store/ratings.c src/store/ratings.h \
	src/store/schema.c src/store/schema.h \
	src/store/seen.c src/store/seen.h \
	src/store/sql.c src/store/sql.h \
	src/store/store.c src/store/store.h \
	src/store/told.c src/store/told.h

if HAVE_OLM
libutttd_a_SOURCES += \
	src/chat/matrix/e2ee/channel.c src/chat/matrix/e2ee/channel.h \
	src/chat/matrix/e2ee/cross_signing.c src/chat/matrix/e2ee/cross_signing.h \
	src/chat/matrix/e2ee/devices.c src/chat/matrix/e2ee/devices.h \
	src/chat/matrix/e2ee/e2ee.c \
	src/chat/matrix/e2ee/identity.c src/chat/matrix/e2ee/identity.h \
	src/chat/matrix/e2ee/internal.h \
	src/chat/matrix/e2ee/olm_library.h \
	src/chat/matrix/e2ee/ratchet.c src/chat/matrix/e2ee/ratchet.h \
	src/chat/matrix/e2ee/records.c src/chat/matrix/e2ee/records.h \
	src/chat/matrix/e2ee/room_readers.c src/chat/matrix/e2ee/room_readers.h \
	src/chat/matrix/e2ee/room_writers.c src/chat/matrix/e2ee/room_writers.h
else
libutttd_a_SOURCES += src/chat/matrix/e2ee/none.c
endif

if HAVE_OMEMO
libutttd_a_SOURCES += \
	src/chat/xmpp/omemo/contacts.c src/chat/xmpp/omemo/contacts.h \
	src/chat/xmpp/omemo/omemo.c \
	src/chat/xmpp/omemo/own_keys.c src/chat/xmpp/omemo/own_keys.h \
	src/chat/xmpp/omemo/pep.c src/chat/xmpp/omemo/pep.h \
	src/chat/xmpp/omemo/primitives.c src/chat/xmpp/omemo/primitives.h \
	src/chat/xmpp/omemo/publisher.c src/chat/xmpp/omemo/publisher.h \
	src/chat/xmpp/omemo/sessions.c src/chat/xmpp/omemo/sessions.h \
	src/chat/xmpp/omemo/vault.c src/chat/xmpp/omemo/vault.h \
	src/chat/xmpp/omemo/wire.c src/chat/xmpp/omemo/wire.h
else
libutttd_a_SOURCES += src/chat/xmpp/omemo/none.c
endif

if HAVE_CAIRO
libutttd_a_SOURCES += \
	src/render/picture/cairo_library.h \
	src/render/picture/canvas.c src/render/picture/canvas.h \
	src/render/picture/chart.c \
	src/render/picture/digits.c src/render/picture/digits.h \
	src/render/picture/picture.c
else
libutttd_a_SOURCES += src/render/picture/none.c
endif

if HAVE_CMOCKA
check_LIBRARIES = libtests.a
libtests_a_SOURCES = tests/unit/cache_audit.c tests/unit/cache_audit.h \
	tests/unit/fake_chat.c tests/unit/fake_chat.h \
	tests/unit/transcript.c tests/unit/transcript.h tests/unit/unit.c tests/unit/unit.h

check_PROGRAMS = test_ai test_club test_coach test_config test_conversations test_delivery test_engine \
	test_floods test_irc_lines test_irc_session \
	test_matrix test_matrix_sync test_render test_rules test_store test_text test_typed \
	test_xml_stream
TESTS = $(check_PROGRAMS)
AM_TESTS_ENVIRONMENT = export TESTS_DIR=$(srcdir)/tests;
TEST_LIBS = libtests.a $(LDADD) $(CMOCKA_LIBS)
HOMESERVER = tests/unit/fake_homeserver.c tests/unit/fake_homeserver.h
HOMESERVER_WRAPS = -Wl,--wrap=http_send,--wrap=http_cancel,--wrap=g_timeout_add

test_ai_SOURCES = tests/unit/test_ai.c
test_ai_LDADD = $(TEST_LIBS)
test_club_SOURCES = tests/unit/test_club.c
test_club_LDADD = $(TEST_LIBS)
test_coach_SOURCES = tests/unit/test_coach.c
test_coach_LDADD = $(TEST_LIBS)
test_config_SOURCES = tests/unit/test_config.c
test_config_LDADD = $(TEST_LIBS)
test_conversations_SOURCES = tests/unit/test_conversations.c
test_conversations_LDADD = $(TEST_LIBS)
test_delivery_SOURCES = tests/unit/test_delivery.c
test_delivery_LDADD = $(TEST_LIBS)
test_engine_SOURCES = tests/unit/test_engine.c
test_engine_LDADD = $(TEST_LIBS)
test_floods_SOURCES = tests/unit/test_floods.c
test_floods_LDADD = $(TEST_LIBS)
test_irc_lines_SOURCES = tests/unit/test_irc_lines.c
test_irc_lines_LDADD = $(TEST_LIBS)
test_irc_session_SOURCES = tests/unit/test_irc_session.c tests/unit/fake_ircd.c tests/unit/fake_ircd.h
test_irc_session_LDADD = $(TEST_LIBS)
test_matrix_SOURCES = tests/unit/test_matrix.c
test_matrix_LDADD = $(TEST_LIBS)
test_matrix_sync_SOURCES = tests/unit/test_matrix_sync.c $(HOMESERVER)
test_matrix_sync_LDFLAGS = $(HOMESERVER_WRAPS)
test_matrix_sync_LDADD = $(TEST_LIBS)
if HAVE_CAIRO
check_PROGRAMS += test_picture
test_picture_SOURCES = tests/unit/test_picture.c
test_picture_LDADD = $(TEST_LIBS) $(CAIRO_LIBS)
endif
test_render_SOURCES = tests/unit/test_render.c
test_render_LDADD = $(TEST_LIBS)
test_rules_SOURCES = tests/unit/test_rules.c
test_rules_LDADD = $(TEST_LIBS)
test_store_SOURCES = tests/unit/test_store.c
test_store_LDADD = $(TEST_LIBS)
test_text_SOURCES = tests/unit/test_text.c
test_text_LDADD = $(TEST_LIBS)
test_xml_stream_SOURCES = tests/unit/test_xml_stream.c
test_xml_stream_LDADD = $(TEST_LIBS)
test_typed_SOURCES = tests/unit/test_typed.c
test_typed_LDADD = $(TEST_LIBS)

if HAVE_OLM
check_PROGRAMS += test_matrix_keys
test_matrix_keys_SOURCES = tests/unit/test_matrix_keys.c $(HOMESERVER)
test_matrix_keys_LDFLAGS = $(HOMESERVER_WRAPS)
test_matrix_keys_LDADD = $(TEST_LIBS)
endif

# Each replays its corpus. tests/fuzz/run links them with libFuzzer, whose main() then comes first.
# A stand-in among the sources keeps the real module from being taken out of libutttd.a.
check_PROGRAMS += fuzz_commands fuzz_config fuzz_irc fuzz_matrix fuzz_record fuzz_xmpp
check_LIBRARIES += libfuzz.a
libfuzz_a_SOURCES = tests/fuzz/mutator.c tests/fuzz/replay.c
FUZZ_LIBS = libfuzz.a $(TEST_LIBS)
FUZZ_WRAPS = -Wl,--wrap=log_info,--wrap=log_warning,--wrap=log_error
FUZZ = tests/fuzz/confinement.c tests/fuzz/fuzz.c tests/fuzz/fuzz.h
FUZZ_TIMERS = tests/fuzz/timers.c tests/fuzz/timers.h
FUZZ_HOST = tests/fuzz/echo_host.c tests/fuzz/echo_host.h $(FUZZ_TIMERS)
FUZZ_WEB = tests/fuzz/fake_web.c tests/fuzz/fake_web.h

fuzz_commands_SOURCES = tests/fuzz/fuzz_commands.c $(FUZZ) $(FUZZ_TIMERS) \
	tests/fuzz/fake_engine.c tests/fuzz/fake_engine.h \
	tests/fuzz/fake_network.c tests/fuzz/fake_network.h
fuzz_commands_LDFLAGS = $(FUZZ_WRAPS) -Wl,--wrap=store_commit
fuzz_commands_LDADD = $(FUZZ_LIBS)
fuzz_config_SOURCES = tests/fuzz/fuzz_config.c $(FUZZ)
fuzz_config_LDFLAGS = $(FUZZ_WRAPS) -Wl,--wrap=fopen
fuzz_config_LDADD = $(FUZZ_LIBS)
fuzz_irc_SOURCES = tests/fuzz/fuzz_irc.c $(FUZZ) $(FUZZ_HOST)
fuzz_irc_LDFLAGS = $(FUZZ_WRAPS)
fuzz_irc_LDADD = $(FUZZ_LIBS)
fuzz_matrix_SOURCES = tests/fuzz/fuzz_matrix.c $(FUZZ) $(FUZZ_HOST) $(FUZZ_WEB)
fuzz_matrix_LDFLAGS = $(FUZZ_WRAPS)
fuzz_matrix_LDADD = $(FUZZ_LIBS)
fuzz_record_SOURCES = tests/fuzz/fuzz_record.c $(FUZZ)
fuzz_record_LDFLAGS = $(FUZZ_WRAPS)
fuzz_record_LDADD = $(FUZZ_LIBS)
fuzz_xmpp_SOURCES = tests/fuzz/fuzz_xmpp.c $(FUZZ) $(FUZZ_HOST) $(FUZZ_WEB) \
	tests/fuzz/fake_link.c tests/fuzz/fake_link.h
fuzz_xmpp_LDFLAGS = $(FUZZ_WRAPS)
fuzz_xmpp_LDADD = $(FUZZ_LIBS)
else
check-local:
	@echo "The tests need cmocka: run contrib/install-deps, then configure again." >&2; exit 1
endif

EXTRA_PROGRAMS = find_puzzles perft selfplay train
WEIGHTS_FILE = contrib/training/weights_file.c contrib/training/weights_file.h
find_puzzles_SOURCES = contrib/training/find_puzzles.c
perft_SOURCES = tests/bench/perft.c
selfplay_SOURCES = contrib/training/selfplay.c $(WEIGHTS_FILE)
train_SOURCES = contrib/training/model.c contrib/training/model.h \
	contrib/training/samples.c contrib/training/samples.h contrib/training/train.c $(WEIGHTS_FILE)
train_CFLAGS = $(AM_CFLAGS) -ffast-math
train_LDADD = $(LDADD) -lblas
CLEANFILES = $(EXTRA_PROGRAMS) $(FILLED_IN)

pkgsysconfdir = $(sysconfdir)/utttd
sysusersdir = $(prefix)/lib/sysusers.d
tmpfilesdir = $(prefix)/lib/tmpfiles.d

# Filled in by make, because configure leaves ${prefix} and the like unexpanded.
FILLED_IN = utttd.8 utttd.conf.5 utttd.service sysusers.d/utttd.conf tmpfiles.d/utttd.conf
FILL_IN = $(AM_V_GEN)$(MKDIR_P) $(@D) && sed -e 's|[@]VERSION@|$(VERSION)|g' \
	-e 's|[@]bindir@|$(bindir)|g' -e 's|[@]docdir@|$(docdir)|g' \
	-e 's|[@]pkgsysconfdir@|$(pkgsysconfdir)|g'

utttd.8: man/utttd.8.in Makefile
	$(FILL_IN) $(srcdir)/man/utttd.8.in >$@
utttd.conf.5: man/utttd.conf.5.in Makefile
	$(FILL_IN) $(srcdir)/man/utttd.conf.5.in >$@
utttd.service: contrib/systemd/utttd.service.in Makefile
	$(FILL_IN) $(srcdir)/contrib/systemd/utttd.service.in >$@
sysusers.d/utttd.conf: contrib/systemd/sysusers.in Makefile
	$(FILL_IN) $(srcdir)/contrib/systemd/sysusers.in >$@
tmpfiles.d/utttd.conf: contrib/systemd/tmpfiles.in Makefile
	$(FILL_IN) $(srcdir)/contrib/systemd/tmpfiles.in >$@

man_MANS = utttd.8 utttd.conf.5
# Laid out as in the source, so that the links between them hold.
nobase_doc_DATA = COPYING README conf/utttd.conf

if WITH_SYSTEMD
systemdsystemunit_DATA = utttd.service
sysusers_DATA = sysusers.d/utttd.conf
tmpfiles_DATA = tmpfiles.d/utttd.conf
endif

# The config file may come to hold passwords. Its folder guards them.
LIVE_CONFIG = $(DESTDIR)$(pkgsysconfdir)/utttd.conf

install-data-local:
	$(MKDIR_P) "$(DESTDIR)$(docdir)/docs" "$(DESTDIR)$(sysconfdir)"
	$(INSTALL_DATA) $(srcdir)/docs/*.md $(srcdir)/docs/*.png "$(DESTDIR)$(docdir)/docs"
	test -d "$(DESTDIR)$(pkgsysconfdir)" || mkdir -m 750 "$(DESTDIR)$(pkgsysconfdir)"
	test -e "$(LIVE_CONFIG)" || test -h "$(LIVE_CONFIG)" || \
	    $(INSTALL_DATA) $(srcdir)/conf/utttd.conf "$(LIVE_CONFIG)"

uninstall-local:
	for page in $(srcdir)/docs/*.md $(srcdir)/docs/*.png; do \
	    rm -f "$(DESTDIR)$(docdir)/docs/$${page##*/}"; \
	done
	if cmp -s $(srcdir)/conf/utttd.conf "$(LIVE_CONFIG)"; then rm "$(LIVE_CONFIG)"; fi

uninstall-hook:
	rmdir "$(DESTDIR)$(pkgsysconfdir)" "$(DESTDIR)$(docdir)/conf" "$(DESTDIR)$(docdir)/docs" \
	    "$(DESTDIR)$(docdir)" 2>/dev/null || true

EXTRA_DIST = .clang-format .clang-tidy conf contrib docs man pyproject.toml \
	tests/bench tests/conversations tests/data tests/databases tests/e2e tests/lint \
	tests/fuzz/corpus tests/fuzz/dictionaries tests/fuzz/run tests/packaging tests/run

dist-hook:
	find $(distdir) -name __pycache__ -prune -exec rm -r {} +
