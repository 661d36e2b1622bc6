AC_PREREQ([2.69])
AC_INIT([Galloper], [0.1.0], [], [galloper])
AC_CONFIG_SRCDIR([src/base/arena.c])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall -Werror])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
# Append rather than replace, since two folders may each hold a source of one name.
AC_SUBST([ARFLAGS], [cq])

# GALLOPER_HARDEN(VARIABLE, FLAGS): adds each flag that builds a program with no warning. That leaves
# out _FORTIFY_SOURCE where the builder has set another level.
AC_DEFUN([GALLOPER_HARDEN], [
for flag in $2; do
    AC_MSG_CHECKING([whether $CC takes $flag])
    own_flags=$CFLAGS
    CFLAGS="$CFLAGS -Werror $HARDENING_CFLAGS $flag"
    AC_LINK_IFELSE([AC_LANG_SOURCE([[
#include <string.h>
#ifdef __SANITIZE_ADDRESS__
#ifdef _FORTIFY_SOURCE
#error "The fortified functions would hide overruns from the sanitizer."
#endif
#endif
int main(void) { return 0; }]])], [$1="$$1 $flag" taken=yes], [taken=no])
    AC_MSG_RESULT([$taken])
    CFLAGS=$own_flags
done
AC_SUBST([$1])])
GALLOPER_HARDEN([HARDENING_CFLAGS],
    [-fPIE -fstack-protector-strong -fstack-clash-protection -fcf-protection -D_FORTIFY_SOURCE=2])
GALLOPER_HARDEN([HARDENING_LDFLAGS], [-pie -Wl,-z,relro -Wl,-z,now -Wl,-z,noexecstack])

m4_pattern_forbid([^PKG_CHECK_MODULES$], [install pkg-config, then run autoreconf again])
PKG_CHECK_MODULES([DEPS],
    [libcurl gnutls sqlite3 >= 3.37 libcjson libsodium inih libxml-2.0 libutf8proc zlib
     cairo freetype2 libpng >= 1.6.22])

# libetpan's pkg-config file is passed over: its -specs= turns off PIE, and names a file that only
# Debian's packaging tools provide. libcsv has no such file.
AC_CHECK_HEADERS([libetpan/libetpan.h csv.h], [],
    [AC_MSG_ERROR([$ac_header is missing; contrib/quickstart names the packages to install])])
AC_SEARCH_LIBS([mailimap_new], [etpan], [], [AC_MSG_ERROR([libetpan is missing])])
AC_SEARCH_LIBS([csv_init], [csv], [], [AC_MSG_ERROR([libcsv is missing])])
AC_SEARCH_LIBS([pthread_create], [pthread], [], [AC_MSG_ERROR([POSIX threads are missing])])
# It packs reports in a third of zlib's time, but zlib will do.
AC_CHECK_HEADER([libdeflate.h], [AC_CHECK_LIB([deflate], [libdeflate_gzip_compress])])
# Not searched for: under -Werror the probe for a built-in function fails to compile.
LIBS="$LIBS -lm"

# Only the tests need Check, so it is looked for when they are built, and may be installed later.
AC_SUBST([CHECK_CFLAGS], ['`$(PKG_CONFIG) --cflags check`'])
AC_SUBST([CHECK_LIBS], ['`$(PKG_CONFIG) --libs check`'])

AC_ARG_VAR([PYTHON], [Python 3.11 or later, which only `make check' needs])
: "${PYTHON:=python3}"

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
