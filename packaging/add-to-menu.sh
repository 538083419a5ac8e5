#!/bin/sh
# Put this folder's Mnemo in the applications menu, and `mnemo` in ~/.local/bin.
# With --remove, take both out again.
set -eu

folder=$(dirname "$(readlink -f "$0")")
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/mnemo.desktop
icon=$data/icons/hicolor/256x256/apps/mnemo.png
link=$HOME/.local/bin/mnemo

case "$*" in
"")
    mkdir -p "$(dirname "$entry")" "$(dirname "$icon")" "$(dirname "$link")"
    # A desktop entry escapes twice: once inside the quotes, and once as a string.
    quoted=$(printf %s "$folder" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
    {
        grep -v '^Exec=' "$folder/mnemo.desktop"
        printf 'Exec="%s/mnemo-app"\n' "$quoted"
    } >"$entry"
    cp "$folder/mnemo.png" "$icon"
    if [ ! -e "$link" ]; then
        ln -sf "$folder/mnemo" "$link"
    elif [ "$(readlink "$link")" != "$folder/mnemo" ]; then
        echo "$link is another program, and was left as it is." >&2
    fi
    echo "Mnemo is in the applications menu."
    ;;
--remove)
    rm -f "$entry" "$icon"
    if [ "$(readlink "$link")" = "$folder/mnemo" ]; then rm "$link"; fi
    echo "Mnemo is no longer in the applications menu."
    ;;
*)
    echo "Usage: $0 [--remove]" >&2
    exit 2
    ;;
esac
