#include "show.h"
#include "../sweep/sweep.h"

#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <string.h>

enum { MOST_VALUES_SHOWN = 12, MOST_BYTES_SHOWN = 24, MINUTE = 60, HOUR = 3600, DAY = 86400 };

phrase show_count(uint64_t count)
{
    char digits[24];
    const int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    phrase shown = {""};
    for (int i = 0, at = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0) {
            shown.text[at++] = ',';
        }
        shown.text[at++] = digits[i];
    }
    return shown;
}

phrase show_duration(double seconds)
{
    phrase shown;
    const long whole = seconds < 1e15 ? (long)(seconds + 0.5) : (long)1e15;
    if (whole < MINUTE) {
        snprintf(shown.text, sizeof shown.text, "%.*f s", seconds < 1 ? 2 : seconds < 10, seconds);
    } else if (whole < HOUR) {
        snprintf(shown.text, sizeof shown.text, "%ld min %ld s", whole / MINUTE, whole % MINUTE);
    } else if (whole < DAY) {
        snprintf(shown.text, sizeof shown.text, "%ld h %ld min", whole / HOUR,
                 whole % HOUR / MINUTE);
    } else {
        snprintf(shown.text, sizeof shown.text, "%ld d %ld h", whole / DAY, whole % DAY / HOUR);
    }
    return shown;
}

phrase show_rate(double per_second)
{
    phrase shown;
    if (per_second >= 1e6) {
        snprintf(shown.text, sizeof shown.text, "%.2f million/s", per_second / 1e6);
    } else if (per_second >= 100) {
        snprintf(shown.text, sizeof shown.text, "%.30s/s", show_count((uint64_t)per_second).text);
    } else if (per_second >= 1 || per_second == 0) {
        snprintf(shown.text, sizeof shown.text, "%.1f/s", per_second);
    } else if (per_second * MINUTE >= 1) {
        snprintf(shown.text, sizeof shown.text, "%.1f/min", per_second * MINUTE);
    } else {
        snprintf(shown.text, sizeof shown.text, "%.1f/h", per_second * HOUR);
    }
    return shown;
}

void show_notice(void *context, const char *notice)
{
    (void)context;
    fprintf(stderr, "polydeme: note: %s\n", notice);
}

void speak_of_unused_sweep(const pdeme_study *study)
{
    if (sweep_is_in_study(study)) {
        show_notice(NULL, "[sweep] is left aside here; polydeme sweep runs its cells, and with "
                          "--dry-run checks them");
    }
}

bool plan_shows(const pdeme_plan *plan, const char *setting)
{
    char line[64];
    snprintf(line, sizeof line, "\n%s\n", setting);
    return strstr(pdeme_plan_text(plan), line) != NULL;
}

bool plan_has_genome(const pdeme_plan *plan)
{
    const char *variables = strstr(pdeme_plan_text(plan), "\n[variables]\n");
    return variables && strncmp(strchr(variables, '='), "= genome ", strlen("= genome ")) == 0;
}

static void show_bytes(FILE *out, const unsigned char *first, size_t size)
{
    fputs("0x", out);
    for (size_t i = 0; i < size && i < MOST_BYTES_SHOWN; i++) {
        fprintf(out, "%02x", first[i]);
    }
    fprintf(out, "%s (%s byte%s)\n", size > MOST_BYTES_SHOWN ? "..." : "", show_count(size).text,
            plural(size));
}

static void show_values(FILE *out, const pdeme_plan *plan, const pdeme_population *design,
                        pdeme_field field)
{
    const size_t width = pdeme_population_width(design, field);
    for (size_t i = 0; i < width && i < MOST_VALUES_SHOWN; i++) {
        const double value = pdeme_population_values(design, 0, field)[i];
        const char *choice = field == PDEME_VARIABLES ? pdeme_plan_choice(plan, i, value) : NULL;
        fprintf(out, "%s%s = ", i ? ", " : "", pdeme_plan_name(plan, field, i));
        if (choice) {
            fputs(choice, out);
        } else {
            fprintf(out, value == floor(value) ? "%.13g" : "%.6g", value);
        }
    }
    if (width > MOST_VALUES_SHOWN) {
        fprintf(out, " and %zu more", width - MOST_VALUES_SHOWN);
    }
    fputc('\n', out);
}

void show_design(FILE *out, const char *margin, const pdeme_plan *plan,
                 const pdeme_population *design)
{
    static const char *const titles[] = {"variables", "objectives", "constraints", "behaviours"};
    unsigned char bytes[MOST_BYTES_SHOWN];
    const bool has_genome = plan_has_genome(plan);
    if (has_genome) {
        fprintf(out, "%s%-13s%s = ", margin, "genome", pdeme_plan_name(plan, PDEME_VARIABLES, 0));
        show_bytes(out, bytes, pdeme_population_genome(design, 0, bytes, sizeof bytes));
    }
    for (pdeme_field field = has_genome ? PDEME_OBJECTIVES : PDEME_VARIABLES;
         field <= PDEME_BEHAVIOURS; field++) {
        if (pdeme_population_width(design, field) > 0) {
            fprintf(out, "%s%-13s", margin, titles[field]);
            show_values(out, plan, design, field);
        }
    }
    const size_t note_size = pdeme_population_note(design, 0, bytes, sizeof bytes);
    if (note_size > 0) {
        fprintf(out, "%s%-13s", margin, "note");
        show_bytes(out, bytes, note_size);
    }
    if (pdeme_population_seed(design, 0) > 0) {
        fprintf(out, "%s%-13s%" PRIu64 "\n", margin, "seed", pdeme_population_seed(design, 0));
    }
}

void show_shell_word(FILE *out, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789_-+=.,:/@%";
    if (*word && !word[strspn(word, plain)]) {
        fprintf(out, " %s", word);
        return;
    }
    fputs(" '", out);
    for (; *word; word++) {
        if (*word == '\'') {
            fputs("'\\'", out);
        }
        fputc(*word, out);
    }
    fputc('\'', out);
}

void show_shell_path(FILE *out, const char *folder)
{
    char path[PATH_MAX + sizeof "./"];
    snprintf(path, sizeof path, "%s%s", *folder == '-' ? "./" : "", folder);
    show_shell_word(out, path);
}
