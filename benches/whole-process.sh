#!/usr/bin/env bash
# Times the whole program, and measures its peak memory. It needs Linux, hyperfine and GNU time.
# Usage: benches/whole-process.sh [BASELINE], where BASELINE is another solution of Nightmare that
# reads standard input.
set -euo pipefail
baseline=${1:+$(realpath "$1")}
cd "$(dirname "$0")/.."
cargo build --release --features cluster
PATH=$(realpath "${CARGO_TARGET_DIR:-target}/release"):$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

title() { printf '\n== %s\n' "$1"; }
measure() { env time -f "%e s, %M KiB: $*" "$@" >/dev/null; }
on_one_and_two_threads() {
    hyperfine --style basic --warmup 1 --runs 5 --parameter-list threads 1,2 "$1 --threads {threads}"
}

title "200,000 mazes of 8x8"
statewalk generate nightmare --count 200000 --size 8 >small.txt
commands=("statewalk solve nightmare --threads 1 <small.txt" "statewalk solve nightmare <small.txt")
if [[ -n $baseline ]]; then
    cmp <("$baseline" <small.txt) <(statewalk solve nightmare small.txt)
    commands+=("'$baseline' <small.txt")
fi
hyperfine --style basic --warmup 3 "${commands[@]}"

title "cases on two threads"
statewalk generate tiles --count 200 --size 4 --set scramble=50 >boards.txt
on_one_and_two_threads "statewalk solve tiles boards.txt --set heuristic=manhattan"

title "one case on two threads"
statewalk generate tiles --size 4 --seed 8 >board.txt
on_one_and_two_threads "statewalk solve tiles board.txt --set heuristic=manhattan --engine parallel-idastar"

title "ten times the cases"
for count in 100000 1000000; do
    statewalk generate nightmare --count $count --size 8 >$count.txt
    measure statewalk solve nightmare $count.txt
done

title "ten times the cells"
for side in 810 2560; do
    statewalk generate nightmare --size $side --set ends=corners --set solvable=on \
        --set walls=0.15 --set resets=0.15 >$side.txt
    measure statewalk solve nightmare $side.txt --engine bfs
    measure statewalk solve nightmare $side.txt --engine astar
done

title "a 15-puzzle to depth 23, on 1, 2 and 4 processes"
seq -s ' ' 0 15 >fifteen.txt
for count in 1 2 4; do
    seq -f '127.0.0.1:%g' 21010 $((21009 + count)) >hosts.txt
    for ((process = 0; process < count; process++)); do
        measure statewalk explore tiles fifteen.txt --set goal=blank-first --max-cost 23 --threads 1 \
            --hosts hosts.txt --process $process 2>&1 | grep 'held\|KiB' &
    done
    wait
done
