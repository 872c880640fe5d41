# shellcheck shell=bash
# bash's completion for polydeme.

declare -gA _polydeme_words=([commands]=generate ["generate operand"]=scheduling)
# @WORDS@

_polydeme() {
    # COMP_WORDS is split at each =, so the line is read again. The x keeps an empty last word.
    local -a words
    read -ra words <<<"${COMP_LINE:0:COMP_POINT}x"
    local word=${words[-1]%x} list
    if [ "${#words[@]}" -eq 2 ]; then
        list=commands
    elif [[ ${words[-2]} == --set || $word == --set=* ]]; then
        word=${word#--set=}
        list=keys
        [[ $word != ?*=* ]] || list=${word%%=*}
    elif [[ $word == -*=* ]]; then
        list=files
    elif [[ $word == -* ]]; then
        list="${words[1]} flags"
    elif [ "${#words[@]}" -eq 3 ]; then
        list="${words[1]} operand"
    else
        list=files
    fi
    local choices=${_polydeme_words[$list]-}
    mapfile -t COMPREPLY < <(compgen -W "${choices//|/ }" -- "${word#*=}")
    [ "$list" != keys ] || compopt -o nospace
}

complete -o default -F _polydeme polydeme
