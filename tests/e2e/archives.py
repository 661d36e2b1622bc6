"""An archive's lines, to read and to forge as docs/formats.md describes them."""

import gzip
import hashlib
import json


def read(path):
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]


def part_of(line):
    return line.get("part") if isinstance(line, dict) else None


def span(lines, turn):
    """The numbers of a turn's lines."""
    starts = [i for i, line in enumerate(lines) if part_of(line) == "turn"] + [len(lines)]
    return range(starts[turn], starts[turn + 1])


def find(lines, turn, **members):
    """The first object of that turn which has these members."""
    objects = (lines[i] for i in span(lines, turn) if isinstance(lines[i], dict))
    return next(line for line in objects if members.items() <= line.items())


def set_column(lines, turn, table, key, column, value):
    heading = find(lines, turn, table=table)
    rows = [lines[i] for i in span(lines, turn)]
    row = next(row for row in rows[rows.index(heading) + 1 :] if row[0] == key)
    row[heading["columns"].index(column)] = value


def text_of(lines, seal=True):
    """With `seal`, the checksums are made anew, as a careful forger would."""
    checksum, out = hashlib.sha256(), []
    for line in lines:
        if seal and part_of(line) == "end":
            line = {"part": "end", "sha256": checksum.hexdigest()}
        out.append(json.dumps(line, separators=(",", ":"), ensure_ascii=False).encode() + b"\n")
        checksum.update(out[-1])
    return b"".join(out)


def spoil(lines, dice):
    """Changes one value, at any depth, to a wild one or to one from a line nearby."""
    number = dice.randrange(len(lines))
    while part_of(lines[number]) == "end":
        number = dice.randrange(len(lines))
    holder = lines[number]
    while True:
        key = dice.choice(list(holder)) if isinstance(holder, dict) else dice.randrange(len(holder))
        if not (isinstance(holder[key], dict | list) and holder[key] and dice.random() < 0.9):
            break
        holder = holder[key]
    wild = [None, True, -1, 0, 1, 999999, 2**31 - 1, 1e300, 0.5, "", "x", "0101", [], {}, [[]]]
    near = [value for line in lines[max(0, number - 9) : number + 9] for value in line]
    choices = dice.choice([wild, near])
    holder[key] = dice.choice([value for value in choices if value != holder[key]])
