#!/bin/sh
# Holds src/ to its architecture: which folder may include which, who may see the true world, and
# that the engine is pure. Each check prints its complaints, and is first tried on a planted fault.
set -eu
export LC_ALL=C

# A folder of src/, then those that it may include. What they may include, it may too.
LAYERS='
base
world    base
scenario world
engine   world
view     world
orders   view
staff    orders engine
play     scenario staff
report   view
mail     base
store    world
host     play report mail store
cli      host'

# What works for a player must not reach the true world, save the file that makes a view of it,
# and the one that makes up a world from a view.
TRUE_WORLD=src/world/state.h
FOGGED='^src/(orders|report|staff|view)/'
MAY_SEE_THROUGH_FOG='^src/(view/build|staff/imagine)[.]c$'

FLOATING='float|double|valuedouble|([0-9]+[.][0-9]*|[.][0-9]+|[0-9.]+[eE][-+]?[0-9]+)[fFlL]?'

# The engine, and world/ which it calls, may use each other, these files of base/, and
# these functions of libraries. Add one if its result depends on nothing but its arguments.
PURE_BASE='^src/base/(arena|buffer|error|fixed|heap|index|json.*|list|shipped|text.*|words)[.]c$'
PURE_LIBRARY='^(mem(chr|cmp|cpy|move|set)|str(n?(len|cmp|casecmp)|r?chr|c?spn|pbrk|str|tol?l)'
PURE_LIBRARY=$PURE_LIBRARY'|st[rp]n?cpy|v?snprintf|l?l?abs|qsort|bsearch|abort'
PURE_LIBRARY=$PURE_LIBRARY'|__assert_fail|__stack_chk_.*'
PURE_LIBRARY=$PURE_LIBRARY'|__u?(div|mod)[dt]i3|_GLOBAL_OFFSET_TABLE_|cJSON_.*|utf8proc_.*'
PURE_LIBRARY=$PURE_LIBRARY'|crypto_(generichash|shorthash|hash_sha256)(_init|_update|_final)?'
PURE_LIBRARY=$PURE_LIBRARY'|sodium_(bin2hex|hex2bin))$'

# shellcheck disable=SC2086 # `make check` gives each, in several words
compile() { ${CC:-cc} -std=c11 -Isrc ${CPPFLAGS:--D_DEFAULT_SOURCE} "$@"; }

sources() { # PATTERN, FOLDER...
    pattern=$1
    shift
    find "$@" -name "$pattern" | sort
}

# A line "FILE HEADER" for each header of ours that a file reaches, and for the file itself. The
# sources are read and not compiled, which is quicker and also sees what an #if would hide.
list_includes() {
    sources '*.[ch]' src | awk '
        function plain(path) {
            while (sub(/[^\/.]+\/[.][.]\//, "", path) || sub(/\/[.]\//, "/", path));
            return path
        }
        function reach(file, header,    names, count, i) {
            if (!(header in ours) || (file, header) in seen)
                return
            seen[file, header]
            print file, header
            count = split(included[header], names, " ")
            for (i = 1; i <= count; i++)
                reach(file, names[i])
        }
        {
            ours[$0]
            folder = $0
            sub(/[^\/]*$/, "", folder)
            while ((getline line <$0) > 0)
                if (sub(/^[ \t]*#[ \t]*include[ \t]*["<]/, "", line) && sub(/[">].*/, "", line))
                    included[$0] = included[$0] " " plain(folder line) " " plain("src/" line)
            close($0)
        }
        END { for (file in ours) reach(file, file) }
    ' | sort >"$work/includes"
}

check_layers() {
    list_includes || return
    echo "$LAYERS" | awk '
        function folder(path, parts) { split(path, parts, "/"); return parts[2] }
        NR == FNR {
            may[$1] = " " $1 " "
            for (i = 2; i <= NF; i++)
                may[$1] = may[$1] may[$i]
            next
        }
        !(folder($1) in may) { if ($1 == $2) print $1 " is in no known layer"; next }
        !index(may[folder($1)], " " folder($2) " ") { print $1 " may not include " $2 }
    ' - "$work/includes"
}

check_fog() {
    list_includes || return
    awk -v world="$TRUE_WORLD" -v fogged="$FOGGED" -v seer="$MAY_SEE_THROUGH_FOG" \
        '$2 == world && $1 ~ fogged && $1 !~ seer { print $1 " reaches " world }' "$work/includes"
    [ -f "$TRUE_WORLD" ] || echo "$TRUE_WORLD is gone, so nothing guards the true world"
}

# Reads the engine's own lines once macros are expanded, without their comments and strings.
check_integers() {
    for file in $(sources '*.[ch]' src/engine); do
        compile -E "$file" >"$work/expanded" || return
        awk -v own="\"$file\"" '/^# [0-9]+ "/ { ours = $3 == own; next } ours' "$work/expanded" |
            sed -E "s/\"([^\"\\\\]|\\\\.)*\"|'([^'\\\\]|\\\\.)*'//g" |
            grep -qwE "$FLOATING" && echo "$file uses floating point"
    done
    return 0
}

# A line "FILE TYPE SYMBOL" for each symbol, as nm types them. The build's own objects would not
# do: sanitizers add symbols, and with PIE a constant table of pointers looks writable.
# The list is slow to make, so it is kept until the tree changes.
list_symbols() {
    [ ! -f "$work/symbols" ] || return 0
    for file in $(sources '*.c' src/base src/engine src/world); do
        compile -c -O0 -fno-pic -fno-builtin -o "$work/object.o" "$file" || return
        nm -P "$work/object.o" | awk -v file="$file" '{ print file, $2, $1 }'
    done >"$work/listing"
    mv "$work/listing" "$work/symbols"
}

check_globals() {
    list_symbols || return
    awk '$1 !~ /^src\/base\// && $2 ~ /^[BbCDdGgSsV]$/ {
        sub(/\..*/, "", $3)
        print $1 " has the writable global " $3
    }' "$work/symbols"
}

check_calls() {
    list_symbols || return
    awk -v base="$PURE_BASE" -v pure="$PURE_LIBRARY" '
        NR == FNR {
            sound = $1 !~ /^src\/base\// || ($1 ~ base && $3 != "json_read_file")
            if (sound && $2 != "U" && $2 ~ /[A-Z]/)
                ours[$3]
            next
        }
        $2 == "U" && $1 !~ /^src\/base\// && !($3 in ours) && $3 !~ pure {
            print $1 " calls " $3 ", which is not known to be pure"
        }
    ' "$work/symbols" "$work/symbols"
}

inside() { # FOLDER, COMMAND
    (cd "$1" && "$2")
}

put() { # PATH, LINE...
    path=$work/tree/src/$1
    shift
    mkdir -p "${path%/*}"
    printf '%s\n' "$@" >"$path"
}

# A small tree that keeps every rule, while coming close to breaking each.
plant_sound_tree() {
    rm -rf "$work/tree" "$work/symbols"
    put base/file.c 'int file_exists(void) { return 0; }'
    put base/durable.c 'int durable_write(void) { return 0; }'
    put base/json.c 'int json_read_file(void) { return 0; }'
    put base/text.c 'int text_size(void) { return 0; }'
    put base/text.h 'int text_size(void), file_exists(void); double json_number(void);'
    put world/state.h '#include "base/text.h"'
    put engine/turn.h '#include "world/state.h"'
    put engine/turn.c '#include "engine/turn.h"' '/* A double march is 1.5 times as hard. */' \
        'static const char *const names[] = {"double \" 1.5", "float"};' \
        'int doubled(int x1) { return names[x1][0] + text_size(); }'
    put view/build.c '#include "world/state.h"'
    put cli/main.c '#include "engine/turn.h"'
}

notices() { # CHECK, COMPLAINT, then the faulty file's PATH and LINE...
    check=$1 complaint=$2
    shift 2
    plant_sound_tree
    put "$@"
    expect "$check notices that $complaint" "$complaint" inside "$work/tree" "$check"
}

test_the_checks() {
    plant_sound_tree
    for check in check_layers check_fog check_integers check_globals check_calls; do
        expect "$check passes a sound tree" '' inside "$work/tree" $check
    done
    notices check_layers 'src/base/a.h may not include src/world/state.h' \
        base/a.h '#include "../world/state.h"'
    notices check_layers 'src/store/a.c may not include src/engine/turn.h' \
        store/a.c '#include "engine/turn.h"'
    notices check_layers 'src/misc/a.c is in no known layer' misc/a.c 'int a;'
    notices check_fog 'src/staff/a.c reaches src/world/state.h' staff/a.c '#include "engine/turn.h"'
    notices check_fog 'src/view/build.h reaches src/world/state.h' \
        view/build.h '#include "world/state.h"'
    notices check_integers 'src/engine/a.h uses floating point' engine/a.h 'float odds(void);'
    notices check_integers 'src/engine/supply/a.c uses floating point' \
        engine/supply/a.c 'int half(int n) { return n * 0.5; }'
    notices check_globals 'src/engine/a.c has the writable global turn' engine/a.c 'int turn = 1;'
    notices check_globals 'src/engine/a.c has the writable global count' \
        engine/a.c 'int next(void) { static int count; return count++; }'
    for impure in time rand file_exists durable_write json_read_file; do
        notices check_calls "src/engine/a.c calls $impure, which is not known to be pure" \
            engine/a.c "int $impure(void);" "int roll(void) { return $impure(); }"
    done
}

root=$(dirname "$0")/..
# shellcheck source=tests/support/checks.sh
. "$root/tests/support/checks.sh"

test_the_checks
rm -f "$work/symbols"
expect 'each folder includes only what it may' '' inside "$root" check_layers
expect 'nothing that serves a player reaches the true world' '' inside "$root" check_fog
expect 'the engine has no floating point' '' inside "$root" check_integers
expect 'the engine has no writable global' '' inside "$root" check_globals
expect 'the engine calls no clock, file or random function' '' inside "$root" check_calls
finish
