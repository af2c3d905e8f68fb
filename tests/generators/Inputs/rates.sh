#!/bin/sh
# usage: rates.sh VERDICTS.json CASES
# Fails unless the verdicts of that many cases show a useful generator.
verdicts=$1
cases=$2

at_most() {
  count=$(grep -cE "\"verdict\":\"($2)\"" "$verdicts")
  if [ $((count * 100)) -gt $(($1 * cases)) ]; then
    echo "$count of $cases cases are $2, which is more than $1%" >&2
    exit 1
  fi
}

[ "$(grep -o '"file":"[^"]*"' "$verdicts" | sort -u | wc -l)" -eq "$cases" ] || exit 1
at_most 0 'error|unsupported'
at_most 20 unchanged
at_most 10 'undefined|inconclusive'
at_most 3 'crash|hang|invalid-ir'
