AM_CPPFLAGS = -D_DEFAULT_SOURCE -I$(srcdir)/src $(DEPS_CFLAGS)
AM_CFLAGS = -std=c11 $(STRICT_CFLAGS) $(SANITIZER_CFLAGS)
ARFLAGS = cr
LDADD = libutttd.a $(DEPS_LIBS)

bin_PROGRAMS = utttd
utttd_SOURCES = src/main.c src/service.c src/service.h

noinst_LIBRARIES = libutttd.a
libutttd_a_SOURCES =
nodist_libutttd_a_SOURCES =
MOSTLYCLEANFILES =
include src/ai/sources.am
include src/base/sources.am
include src/chat/sources.am
include src/game/sources.am
include src/host/sources.am
include src/http/sources.am
include src/lang/sources.am
include src/model/sources.am
include src/monitor/sources.am
include src/render/sources.am
include src/store/sources.am
include src/web/sources.am

if HAVE_CMOCKA
include tests/unit/tests.am
include tests/fuzz/targets.am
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

EXTRA_DIST = .clang-format .clang-tidy conf contrib docs eslint.config.mjs man po pyproject.toml \
	tests/bench tests/conversations tests/data tests/databases tests/e2e tests/lint \
	tests/fuzz/corpus tests/fuzz/dictionaries tests/fuzz/run tests/packaging tests/run \
	tests/layers.py tests/sentences.py tests/test_layers.py tests/translations.py \
	tests/pseudo-language tsconfig.json

dist-hook:
	find $(distdir) -name __pycache__ -prune -exec rm -r {} +
