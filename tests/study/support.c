#include "tests/study/support.h"

#include <ftw.h>
#include <stdlib.h>
#include <unistd.h>

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *walk)
{
    (void)about, (void)kind, (void)walk;
    return remove(path);
}

int run_in_scratch_folder(const char *name, TCase *tests)
{
    char folder[] = P_tmpdir "/polydeme-study-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0) {
        perror(folder);
        return EXIT_FAILURE;
    }
    const int status = run_suite(name, tests);
    return nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS) == 0 ? status : EXIT_FAILURE;
}

void write_file(const char *path, const char *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    EXPECT(file && fwrite(bytes, 1, size, file) == size && !fclose(file), "cannot write %s", path);
}

pdeme_status try_resolve(const char *text, pdeme_plan **plan, pdeme_error *err)
{
    *plan = NULL;
    pdeme_study *study = NULL;
    PDEME_TRY(pdeme_study_parse_file("s.ini", text, strlen(text), &study, err));
    const pdeme_status status = pdeme_plan_create(study, 1, plan, err);
    pdeme_study_destroy(study);
    return status;
}

pdeme_plan *resolve(const char *text)
{
    pdeme_plan *plan = NULL;
    pdeme_error err;
    EXPECT(try_resolve(text, &plan, &err) == PDEME_OK, "%s, in:\n%.1000s", err.message, text);
    return plan;
}

void expect_part(const char *text, const char *part)
{
    EXPECT(strstr(text, part), "\"%s\" is not in: %.2000s", part, text);
}

void expect_refusal(const char *text, size_t line, const char *cause)
{
    pdeme_plan *plan = NULL;
    pdeme_error err;
    EXPECT(try_resolve(text, &plan, &err) == PDEME_BAD_INPUT && !plan, "took:\n%.1000s", text);
    char place[40];
    snprintf(place, sizeof place, "s.ini%s%.0zu: ", line > 0 ? ":" : "", line);
    EXPECT(strncmp(err.message, place, strlen(place)) == 0, "not at %s%s", place, err.message);
    expect_part(err.message, cause);
    EXPECT(try_resolve(text, &plan, NULL) == PDEME_BAD_INPUT, "took without err:\n%.1000s", text);
}

pdeme_plan *resolve_again(const pdeme_plan *plan)
{
    const char *text = pdeme_plan_text(plan);
    pdeme_plan *again = NULL;
    pdeme_error err;
    EXPECT(pdeme_plan_parse(text, strlen(text), &again, &err) == PDEME_OK, "%s, in:\n%.1000s",
           err.message, text);
    EXPECT(strcmp(text, pdeme_plan_text(again)) == 0, "%.1500s\nbecame\n%.1500s", text,
           pdeme_plan_text(again));
    return again;
}

void append(char *buffer, size_t size, const char *text)
{
    const size_t used = strlen(buffer);
    snprintf(buffer + used, size - used, "%s", text);
}

uint64_t draw(uint64_t *state)
{
    uint64_t bits = *state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}
