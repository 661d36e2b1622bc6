# The Markdown that docs/ uses, as roff. A table's row becomes a tagged paragraph, since tables do
# not fit a terminal.

function literal(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/'/, "\\(aq", text)
    return text
}

# A link becomes its words, and names its page if that is one of the reference.
function prose(text,    label, page) {
    while (match(text, /\[[^][]*\]\([^)]*\)/)) {
        page = label = substr(text, RSTART + 1, RLENGTH - 2)
        sub(/\]\(.*/, "", label)
        sub(/.*\]\(/, "", page)
        sub(/#.*/, "", page)
        if (page ~ /^reference\//)
            label = label " (docs/" page ")"
        text = substr(text, 1, RSTART - 1) label substr(text, RSTART + RLENGTH)
    }
    return text
}

# Code and bold text may run over the end of a line.
function styled(text,    out, mark) {
    text = prose(text)
    while (match(text, coded ? "`" : "`|[*]+")) {
        mark = substr(text, RSTART, RLENGTH)
        out = out (coded ? literal(substr(text, 1, RSTART - 1)) : substr(text, 1, RSTART - 1))
        text = substr(text, RSTART + RLENGTH)
        if (mark == "`")
            coded = !coded
        else if (mark == "**")
            bold = !bold
        else
            slanted = !slanted
        out = out (coded || bold ? "\\fB" : slanted ? "\\fI" : "\\fR")
    }
    return "\\&" out (coded ? literal(text) : text)
}

function cells_of(row, cells,    count, i) {
    gsub(/\\\|/, "\001", row)
    sub(/^\| */, "", row)
    sub(/ *\|$/, "", row)
    count = split(row, cells, / *\| */)
    for (i = 1; i <= count; i++)
        gsub(/\001/, "|", cells[i])
    return count
}

# The last cell explains the first. Any between them join the first, under their headings.
function print_row(    cells, count, i) {
    count = cells_of($0, cells)
    for (i = 2; i < count; i++)
        if (cells[i] != "")
            cells[1] = cells[1] "  (" headings[i] ": " cells[i] ")"
    print ".TP\n" styled(cells[1]) "\n" styled(count > 1 ? cells[count] : "")
}

function begin_block(request) {
    if (!open)
        print request
    open = 1
}

/^```/ {
    fenced = !fenced
    print fenced ? ".PP\n.RS 4\n.EX" : ".EE\n.RE"
    open = 0
    next
}
fenced { print "\\&" literal($0); next }
/^## / { print ".SH \"" toupper(substr($0, 4)) "\""; name = $2 == "Name"; open = 1; fresh = 1; next }
/^#+ / { sub(/^#+ /, ""); print ".SS \"" $0 "\""; open = 1; fresh = 1; next }
/^$/ { open = fresh; tabled = 0; next }
{ fresh = 0 }
name { sub(/ - /, " \\- "); print; next }
/^\|[-|]*$/ { next }
/^\|/ && tabled { print_row(); next }
/^\|/ {
    tabled = cells_of($0, headings)
    if (headings[1] ~ /^`/)
        print ".SS " styled(headings[1])
    else if (headings[tabled] != "")
        print ".PP\n" styled("*" headings[1] (headings[1] == "" ? "" : " / ") headings[tabled] "*")
    else if (headings[1] ~ / /)
        print ".PP\n" styled("*" headings[1] "*")
    next
}
sub(/^- /, "") { print ".IP \\(bu 2\n" styled($0); open = 1; next }
sub(/^> /, "") { begin_block(".IP \"\" 4"); print styled($0); next }
{ begin_block(".PP"); sub(/^ +/, ""); print styled($0) }
