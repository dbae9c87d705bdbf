#!/usr/bin/env bash
# Puzzles of middle size, whose fewest presses PyMatching or CP-SAT proved.
. "$(dirname "$0")/../support/cli.sh"
need_data

rows=0
while IFS=$'\t' read -r name fewest _; do
    python3 -B "$DOUSE_DATA/hard/families.py" . "$name"
    if [[ $name == cut* ]]; then
        run 1 douse solve --closest --format json "$name.json"
        check [ "$name $(jq -c '[.wrong, .stopped]' <<<"$out")" = "$name [$fewest,null]" ]
    else
        run 0 douse solve --format count "$name.json"
        check [ "$name $out" = "$name $fewest" ]
    fi
    rows=$((rows + 1))
done < <(grep -E 'PyMatching|CP-SAT' "$DOUSE_DATA/hard/optima.tsv")
check [ "$rows" -gt 25 ]
