AC_PREREQ([2.69])
AC_INIT([utttd], [0.1.0])
AC_CONFIG_SRCDIR([src/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall -Werror])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
PKG_PROG_PKG_CONFIG
AC_SEARCH_LIBS([exp], [m])
AC_SEARCH_LIBS([dlsym], [dl])

PKG_CHECK_MODULES([DEPS],
    [glib-2.0 >= 2.68 gio-2.0 libstrophe >= 0.12 expat json-c >= 0.15 sqlite3 >= 3.32
     libcurl >= 7.87 libcrypto >= 3 icu-i18n >= 58 libmicrohttpd >= 0.9.71], [],
    [AC_MSG_ERROR([$DEPS_PKG_ERRORS
contrib/install-deps installs or lists what is needed.])])

AC_PATH_PROG([GLIB_COMPILE_RESOURCES], [glib-compile-resources])
AS_IF([test -z "$GLIB_COMPILE_RESOURCES"],
    [AC_MSG_ERROR([glib-compile-resources is missing. It comes with GLib's development files.])])

AC_CHECK_PROG([HAVE_GETTEXT], [msgmerge], [yes])
AS_IF([test -z "$HAVE_GETTEXT"], [AC_MSG_ERROR([msgmerge is missing. It comes with GNU gettext.])])
AC_SUBST([PO_FILES], [$(sed 's|.*|$(srcdir)/po/&.po|' "$srcdir/po/LINGUAS" | tr '\n' ' ')])
AC_SUBST([CONFIG_STATUS_DEPENDENCIES], ['$(top_srcdir)/po/LINGUAS'])

# OPTIONAL_LIBRARY(name, NAME, modules, what it brings): used if found, unless --without-name.
AC_DEFUN([OPTIONAL_LIBRARY], [
AC_ARG_WITH([$1], [AS_HELP_STRING([--without-$1], [leave out $4])])
have_$1=0
AS_IF([test "$with_$1" != no],
    [PKG_CHECK_MODULES([$2], [$3], [have_$1=1],
        [AS_IF([test "$with_$1" = yes], [AC_MSG_ERROR([$$2_PKG_ERRORS])],
            [AC_MSG_WARN([leaving out $4, for want of $3])])])])
AC_DEFINE_UNQUOTED([HAVE_$2], [$have_$1], [Whether to build $4.])
AM_CONDITIONAL([HAVE_$2], [test $have_$1 = 1])
DEPS_CFLAGS="$DEPS_CFLAGS $$2_CFLAGS"
DEPS_LIBS="$DEPS_LIBS $$2_LIBS"
])
OPTIONAL_LIBRARY([olm], [OLM], [olm >= 3.2.7], [encryption on Matrix])
OPTIONAL_LIBRARY([omemo], [OMEMO], [libomemo-c >= 0.5], [encryption on XMPP])
OPTIONAL_LIBRARY([cairo], [CAIRO], [cairo-png >= 1.14 pangocairo >= 1.48 libpng >= 1.6.22], [pictures of boards])

PKG_CHECK_MODULES([CMOCKA], [cmocka], [have_cmocka=yes], [have_cmocka=no])
AM_CONDITIONAL([HAVE_CMOCKA], [test "$have_cmocka" = yes])

# Libraries' headers are not held to our warnings.
DEPS_CFLAGS=`echo " $DEPS_CFLAGS" | sed 's/ -I/ -isystem /g'`

STRICT_CFLAGS="-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wundef -Wvla"
STRICT_CFLAGS="$STRICT_CFLAGS -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings"
STRICT_CFLAGS="$STRICT_CFLAGS -Wno-overlength-strings"
AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [STRICT_CFLAGS="$STRICT_CFLAGS -Werror"])
AC_SUBST([STRICT_CFLAGS])

AC_ARG_ENABLE([sanitizers], [AS_HELP_STRING([--enable-sanitizers], [build with ASan and UBSan])])
AS_IF([test "$enable_sanitizers" = yes],
    [SANITIZER_CFLAGS="-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer"])
AC_SUBST([SANITIZER_CFLAGS])

AC_ARG_WITH([systemdsystemunitdir],
    [AS_HELP_STRING([--with-systemdsystemunitdir=DIR],
        [where the unit goes, or no to install nothing for systemd @<:@PREFIX/lib/systemd/system@:>@])])
AS_CASE([$with_systemdsystemunitdir],
    [''|yes|no], [systemdsystemunitdir='${prefix}/lib/systemd/system'],
    [systemdsystemunitdir=$with_systemdsystemunitdir])
AC_SUBST([systemdsystemunitdir])
AM_CONDITIONAL([WITH_SYSTEMD], [test "$with_systemdsystemunitdir" != no])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
