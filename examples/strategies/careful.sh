#!/usr/bin/env bash
# Win, block, take the centre, or else the lowest empty cell. Use it as exec:./careful.sh

# Answers with the lowest cell where the piece $1 completes a line, giving $2 as the reason.
complete_line() {
  local line three before cell lowest=9
  for line in 012 345 678 036 147 258 048 246; do
    three=${board:${line:0:1}:1}${board:${line:1:1}:1}${board:${line:2:1}:1}
    [[ ${three//$1/} == . ]] || continue
    before=${three%.*}
    cell=${line:${#before}:1}
    ((cell < lowest)) && lowest=$cell
  done
  ((lowest < 9)) && echo "$((lowest + 1)) $2"
}

while read -r board; do
  complete_line O win && continue
  complete_line X block && continue
  filled=${board%%.*}
  if [[ ${board:4:1} == . ]]; then echo "5 centre"; else echo "$((${#filled} + 1)) any"; fi
done
