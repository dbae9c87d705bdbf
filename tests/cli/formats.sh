#!/usr/bin/env bash
# Input as other programs write it.
. "$(dirname "$0")/../support/cli.sh"

counts() { douse solve --format count "$@" | xargs; }

# The same board from a file, a pipe and an argument, in the forms that editors save.
printf '00111\n01011\n10001\n11010\n11100\n' >clean.txt
{ printf '\xff\xfe' && sed 's/./&\t/g; s/$/\r/' clean.txt | iconv -t UTF-16LE; } >excel.txt
{ printf '\xef\xbb\xbfLevel 1;;;;\n;;;;\n' && sed 's/\B/;/g' clean.txt; } >titled.csv
for file in clean.txt excel.txt titled.csv; do
    check [ "$(counts --goal on "$file")" = 3 ]
    check [ "$(counts --goal on < <(cat "$file"))" = 3 ]
done
run 0 douse solve --goal on --format json titled.csv
out_has '"name": "Level 1"'

# A count as wide as the boards is no row, from a file or a pipe.
{ echo 10000 && yes "$(cat clean.txt)"$'\n' | head -n 60000; } >many.txt
check [ "$(douse solve --goal on --format count many.txt | uniq -c | xargs)" = "10000 3" ]
check [ "$(douse solve --goal on --format count < <(cat many.txt) | uniq -c | xargs)" = "10000 3" ]

# What generate prints under a game reads back under it, though its tiles count from 1.
for format in text json; do
    douse generate --game arrow-easy --par 4 --number 20 --format $format >pack
    check [ "$(douse solve --game arrow-easy --format count pack | uniq -c | xargs)" = "20 4" ]
done

# Each way for a JSON puzzle to contradict itself is named.
while IFS='|' read -r cause puzzle; do
    run 2 douse solve -b "$puzzle"
    err_has "$cause"
done <<'END'
row 2 is empty|{"board": [[1, 0], []]}
has 9 cells|{"board": [[1, 0], [0, 1]], "size": "3x3"}
differs from the board|{"board": [[1, 0]], "lights": 3, "switches": [[0], [1]]}
give one|{"board": [[1, 0]], "start": [1, 0], "switches": [[0], [1]]}
a wiring needs|{"lights": 2}
runs backwards|{"lights": 4, "switches": [[{"first": 3, "last": 1}]]}
must be a string|{"lights": 1, "switches": [[0]], "switch_names": [true]}
must be a list|{"lights": 1, "switches": 3}
a list of lights|{"lights": 1, "switches": [0]}
one name for each|{"lights": 1, "switches": [[0]], "switch_names": ["a", "b"]}
END

# Only commas between names let a name hold spaces.
for lights in 'left "a, b" right' 'top left, b，c' '"a, b"、top left, c'; do
    run 0 douse analyze --format json -b "lights: $lights"
    out_has '"lights": 3,'
done

# A game's own keys may hold whole numbers of any size.
check [ "$(counts --keys board=grid <<<'{"id": 99999999999999999999, "grid": ["11", "10"]}')" = 1 ]
