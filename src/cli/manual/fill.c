/* Makes the man page and bash's completion at build time. It copies a template from standard input,
 * with the tables of --help in place of each line that holds a marker. */
#include "../generate.h"
#include "command/catalogue.h"

#include <stdlib.h>
#include <string.h>

static void put_roff(FILE *out, const char *text)
{
    /* So that no line begins like a request. */
    fputs("\\&", out);
    for (; *text; text++) {
        const char *escape = *text == '\\'   ? "\\e"
                             : *text == '-'  ? "\\-"
                             : *text == '\'' ? "\\(aq"
                             : *text == '^'  ? "\\(ha"
                                             : NULL;
        fputs(escape ? escape : (char[]){*text, '\0'}, out);
    }
}

static void put_paragraph(FILE *out, const char *term, const char *help)
{
    fputs(".TP\n\\fB", out);
    put_roff(out, term);
    fputs("\\fR\n", out);
    put_roff(out, help);
    fputc('\n', out);
}

/* Begins with a blank, and leaves out the placeholder of a value. */
static void put_word(FILE *out, const char *term, const char *help)
{
    (void)help;
    fprintf(out, " %.*s", (int)strcspn(term, " ,"), term);
}

static void put_flag_name(FILE *out, const char *term, const char *help)
{
    (void)help;
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(term, " "), term);
    put_roff(out, name);
    fputc('\n', out);
}

static void describe_commands(FILE *out)
{
    for (const command *const *each = all_commands; *each; each++) {
        char term[128];
        snprintf(term, sizeof term, "%s %s", (*each)->name, (*each)->usage);
        put_paragraph(out, term, (*each)->help);
        fputs(".br\nFlags:\n", out);
        print_flags(out, *each, put_flag_name);
    }
}

static void describe_flags(FILE *out)
{
    print_flags(out, NULL, put_paragraph);
}

static void describe_generator(FILE *out)
{
    print_generator_flags(out, put_paragraph);
}

static void describe_keys(FILE *out)
{
    print_keys(out, put_paragraph);
}

static void put_version(FILE *out)
{
    fprintf(out, ".TH POLYDEME 1 \"\" \"Polydeme %s\" \"User Commands\"\n", pdeme_version());
}

static void put_offer(void *out, const pdeme_offer *offer)
{
    fprintf(out, "_polydeme_words[%s]+=' %s'\n", offer->key, offer->name);
}

static void list_words(FILE *out)
{
    for (const command *const *each = all_commands; *each; each++) {
        const char *usage = (*each)->usage + strspn((*each)->usage, "[");
        fprintf(out, "_polydeme_words[commands]+=' %s'\n", (*each)->name);
        if (strchr(usage, '|')) {
            fprintf(out, "_polydeme_words[%s operand]='%.*s'\n", (*each)->name,
                    (int)strcspn(usage, " ]"), usage);
        }
        fprintf(out, "_polydeme_words[%s flags]='", (*each)->name);
        print_flags(out, *each, put_word);
        fputs("'\n", out);
    }
    fputs("_polydeme_words[generate flags]='", out);
    print_generator_flags(out, put_word);
    fputs("'\n_polydeme_words[keys]='", out);
    for (size_t i = 0; pdeme_key_at(i); i++) {
        fprintf(out, " %s=", pdeme_key_at(i)->name);
    }
    fputs("'\n", out);
    pdeme_catalogue_visit(put_offer, out);
}

static const struct {
    const char *marker;
    void (*fill)(FILE *out);
} gaps[] = {
    {"@TITLE@", put_version},    {"@COMMANDS@", describe_commands},
    {"@FLAGS@", describe_flags}, {"@GENERATOR@", describe_generator},
    {"@KEYS@", describe_keys},   {"@WORDS@", list_words},
};

static void fill_line(const char *line)
{
    for (size_t i = 0; i < sizeof gaps / sizeof gaps[0]; i++) {
        if (strstr(line, gaps[i].marker)) {
            gaps[i].fill(stdout);
            return;
        }
    }
    fputs(line, stdout);
}

int main(void)
{
    char *line = NULL;
    for (size_t room = 0; getline(&line, &room, stdin) > 0;) {
        fill_line(line);
    }
    free(line);
    return ferror(stdin) || fflush(stdout) != 0 || ferror(stdout);
}
