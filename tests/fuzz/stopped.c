#include "tests/fuzz/stopped.h"
#include "src/run/run.h"
#include "src/store/folder.h"

#include <polydeme/embedding.h>

#include <glob.h>

#define REALS "[variables]\nx[3] = real 0 1\n"
#define MIXED                                                                                      \
    "[variables]\nx = real 0.01 1 log\nn = integer 0 3\nc = choice a b c\nb = binary\n"            \
    "p[4] = permutation\n"
#define OWN "[variables]\nword = genome 8\n"
#define ONE "[objectives]\nf = max\n"
#define TWO ONE "g = min\n"
#define NOISE "[noise]\nrefresh = 2\ncheck = 1\n"
#define WITH "[algorithm]\npopulation = 6\nname = "

static const char *const studies[STOPPED_RUNS] = {
    REALS TWO WITH "auto",
    MIXED TWO WITH "auto+nsga2",
    MIXED TWO WITH "moead+gde3",
    REALS TWO WITH "nsga3+moead",
    OWN TWO NOISE WITH "smsemoa",
    REALS ONE WITH "cmaes",
    MIXED ONE "g = max\n" WITH "cmoea",
    MIXED ONE NOISE WITH "mapelites",
    REALS ONE WITH "auto+gde3",
};

static const char common[] =
    "[constraints]\nload = at most 0.9\n[behaviours]\ngait = grid 0 1 4\n[problem]\nnote = 4\n"
    "[islands]\ncount = 2\ninterval = 1\n[stop]\nevaluations = 70\nstagnation = 9\n"
    "[checkpoint]\ngenerations = 1\n";

enum { STOP_AT = 42 };

static stopped_run all[STOPPED_RUNS];

typedef struct driver {
    pdeme_run *run;
    uint64_t stop_at;
} driver;

static void evaluate(void *context, pdeme_candidate *candidate)
{
    const driver *self = context;
    const double first =
        candidate->genome ? *(const uint8_t *)candidate->genome / 255.0 : candidate->variables[0];
    const double second = candidate->genome ? first / 2 : candidate->variables[1];
    for (size_t i = 0; i < candidate->objective_count; i++) {
        candidate->objectives[i] = first + (double)i * second;
    }
    candidate->constraints[0] = candidate->behaviours[0] = first;
    candidate->failure = candidate->evaluation % 11 == 0 ? "it broke" : NULL;
    if (candidate->evaluation == self->stop_at) {
        pdeme_run_request_stop(self->run);
    }
}

static void *unpack(void *context, const void *bytes, size_t size)
{
    (void)context;
    return size == 1 ? fuzz_edit((pdeme_bytes){(void *)bytes, 1}, (pdeme_bytes){0}).data : NULL;
}

static void *create(void *context, pdeme_random *random)
{
    return unpack(context, &(uint8_t){(uint8_t)random->bits(random)}, 1);
}

static void destroy(void *context, void *genome)
{
    (void)context;
    free(genome);
}

static void mutate(void *context, void *genome, pdeme_random *random)
{
    (void)context;
    *(uint8_t *)genome ^= (uint8_t)random->below(random, 32);
}

static size_t pack(void *context, const void *genome, void *bytes, size_t room)
{
    (void)context;
    memcpy(bytes, genome, room > 0 ? 1 : 0);
    return 1;
}

static void embed(size_t index, driver *self)
{
    static const pdeme_genome_type byte = {create, destroy, mutate, NULL, pack, unpack};
    const pdeme_model model = {PDEME_MODEL_VERSION, evaluate,
                               .genome = strstr(studies[index], "genome") ? &byte : NULL};
    char text[1024];
    snprintf(text, sizeof text, "%s%s", common, studies[index]);
    pdeme_study *study = NULL;
    pdeme_error err = {""};
    REQUIRE_OF(pdeme_study_parse(text, &study, &err) == PDEME_OK &&
                   pdeme_run_embed(study, NULL, &model, self, &self->run, &err) == PDEME_OK,
               err.message);
    pdeme_study_destroy(study);
}

static pdeme_bytes front_of(const pdeme_run *run)
{
    pdeme_bytes packed;
    REQUIRE(pdeme_population_pack(pdeme_run_front(run), &packed, NULL) == PDEME_OK);
    return packed;
}

static void keep_files(stopped_run *stopped)
{
    glob_t found;
    REQUIRE(glob(STOPPED_FOLDER "/{checkpoints/*,journal/*,[eh]*.csv,failures.csv,study.ini}",
                 GLOB_BRACE, NULL, &found) == 0);
    REQUIRE(found.gl_pathc <= STOPPED_FILES);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        stopped->files[stopped->file_count++] =
            (stopped_file){strdup(found.gl_pathv[i]), fuzz_read_file(found.gl_pathv[i])};
    }
    globfree(&found);
    pdeme_folder_erase(STOPPED_FOLDER);
}

void stopped_prepare(void)
{
    for (size_t i = 0; i < STOPPED_RUNS; i++) {
        driver whole = {0};
        embed(i, &whole);
        REQUIRE(pdeme_run_execute(whole.run, NULL) == PDEME_OK);
        all[i] = (stopped_run){.index = i, .front = front_of(whole.run)};
        pdeme_run_destroy(whole.run);

        driver half = {.stop_at = STOP_AT};
        embed(i, &half);
        REQUIRE(pdeme_run_set_folder(half.run, STOPPED_FOLDER, NULL) == PDEME_OK);
        REQUIRE(pdeme_run_execute(half.run, NULL) == PDEME_STOPPED);
        all[i].identity = half.run->identity;
        all[i].entry_words = pdeme_run_journal_place(half.run).words;
        pdeme_run_destroy(half.run);
        keep_files(&all[i]);
        REQUIRE(stopped_resume(stopped_lay_out(&(pdeme_bytes){&(uint8_t){(uint8_t)i}, 1})));
    }
}

const stopped_run *stopped_lay_out(pdeme_bytes *input)
{
    const stopped_run *stopped = &all[fuzz_choose(input, STOPPED_RUNS)];
    for (size_t i = 0; i < stopped->file_count; i++) {
        REQUIRE(pdeme_folder_make_parents(stopped->files[i].path, NULL) == PDEME_OK);
        fuzz_write_file(stopped->files[i].path, stopped->files[i].contents);
    }
    return stopped;
}

const stopped_file *stopped_file_with(const stopped_run *stopped, const char *part)
{
    for (size_t i = stopped->file_count; i-- > 0;) {
        if (strstr(stopped->files[i].path, part)) {
            return &stopped->files[i];
        }
    }
    fuzz_fail(__FILE__, __LINE__, "there is such a file", part);
}

bool stopped_resume(const stopped_run *stopped)
{
    driver self = {0};
    pdeme_error err = {""};
    embed(stopped->index, &self);
    pdeme_status status = pdeme_run_resume_folder(self.run, STOPPED_FOLDER, &err);
    if (status == PDEME_OK) {
        status = pdeme_run_execute(self.run, &err);
    }
    REQUIRE_OF(status == PDEME_OK || (err.message[0] && !strstr(err.message, "out of memory")),
               err.message);
    const pdeme_bytes front = front_of(self.run);
    const bool is_same = status == PDEME_OK && front.size == stopped->front.size &&
                         memcmp(front.data, stopped->front.data, front.size) == 0;
    free(front.data);
    pdeme_run_destroy(self.run);
    pdeme_folder_erase(STOPPED_FOLDER);
    return is_same;
}
