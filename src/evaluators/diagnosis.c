#include "src/evaluators/diagnosis.h"
#include "internal/error.h"
#include "src/evaluators/shell.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>
#include <wordexp.h>

static bool has_bad_syntax(const char *command)
{
    char *script = NULL;
    if (asprintf(&script, "set -n\n%s", command) < 0) {
        return false;
    }
    pid_t shell = 0;
    const bool bad = pdeme_shell_start(&(pdeme_launch){script, "/", {-1, -1, -1}}, &shell) == 0 &&
                     pdeme_shell_reap(shell);
    free(script);
    return bad;
}

/* Of other programs, an argument that names no file may as well be an output. */
static const char *script_among(char *const *words)
{
    static const char *const interpreters[] = {"python", "pypy",   "sh",     "bash",
                                               "perl",   "ruby",   "node",   "lua",
                                               "julia",  "octave", "Rscript"};
    while (words[1] && (strchr(*words, '=') || strcmp(basename(*words), "env") == 0)) {
        words++;
    }
    const char *program = basename(words[0]);
    bool interprets = false;
    for (size_t i = 0; i < sizeof interpreters / sizeof interpreters[0]; i++) {
        const size_t length = strlen(interpreters[i]);
        interprets |= strncmp(program, interpreters[i], length) == 0 &&
                      program[length + strspn(program + length, "0123456789.")] == '\0';
    }
    /* After -c, -e or -m comes code or a module, and after another flag perhaps its value. */
    size_t at = 1;
    while (words[at] && words[at][0] == '-' &&
           (words[at][1] == '-' || !strpbrk(words[at], "cem"))) {
        at++;
    }
    const char *word = words[at];
    const bool is_path =
        word && *word != '-' && !strpbrk(word, "*?[") && (at == 1 || strchr(word, '.'));
    return interprets && is_path ? word : NULL;
}

bool pdeme_command_is_wrong(const char *command, const char *directory, pdeme_error *err)
{
    if (has_bad_syntax(command)) {
        pdeme_error_set(err, "/bin/sh cannot parse the command");
        return true;
    }
    wordexp_t words;
    /* These two forms could print, or set a variable of this process. */
    if (strstr(command, "${") || strstr(command, "$((") ||
        wordexp(command, &words, WRDE_NOCMD) != 0) {
        return false;
    }
    const char *script = words.we_wordc > 0 ? script_among(words.we_wordv) : NULL;
    const int folder = open(directory, O_PATH | O_CLOEXEC);
    const bool missing = script && faccessat(folder, script, F_OK, 0) != 0 && errno == ENOENT;
    if (missing) {
        pdeme_error_set(err, "there is no file %s%s%s", *script == '/' ? "" : directory,
                        *script == '/' ? "" : "/", script);
    }
    close(folder);
    wordfree(&words);
    return missing;
}
