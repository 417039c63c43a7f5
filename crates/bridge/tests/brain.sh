#!/bin/sh
# A mock Piskvork engine: brain.sh LOG DIALECT ACT
# It logs its process id and all that it is sent, opens at 1,2, and meets any other position with ACT.
log=$1 dialect=$2 act=$3
echo "pid $$" >>"$log"
cr=$(printf '\r') column=0

say() { if [ "$dialect" = old ]; then printf '%s\r' "$@"; else printf '%s\r\n' "$@"; fi; }
child() {
    sleep 600 &
    echo "pid $!" >>"$log"
}

act() {
    case $act in
    play) say "MESSAGE 5,5" "DEBUG 6,6" "ERROR unknown INFO" "$column,0" && column=$((column + 1)) ;;
    suggest) say "SUGGEST 0,0" ;;
    refuse) say "ERROR out of $(printf '\033')cheese" ;;
    crash) child && exit 7 ;;
    hang) child && wait ;;
    flood) yes "MESSAGE thinking" ;;
    *) say "$act" ;;
    esac
}

while read -r line; do
    case $line in *"$cr") line=${line%"$cr"} ;; *) exit 9 ;; esac
    echo "$line" >>"$log"
    case $dialect:$line in
    old:ABOUT | old:RESTART | other:*) say UNKNOWN ;;
    *:ABOUT) say "version=\"1\", name=\"Mock$(printf '\033') Brain\"" ;;
    *:"START 20") say "ERROR too large" ;;
    *:START* | *:RESTART) column=0 && say OK ;;
    free:"INFO rule 1") refusal="ERROR only freestyle" ;;
    *:BEGIN) say "${refusal:-1,2}" ;;
    *:TURN* | *:DONE) act ;;
    *:PLAY*) say "${line#PLAY }" ;;
    *:END) exit 0 ;;
    esac
done
