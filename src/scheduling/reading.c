/* Reading an instance. `at` follows the value that is being read, for the line of a fault. */
#include "src/scheduling/instance.h"
#include "src/scheduling/place.h"
#include "src/text/number.h"
#include "src/text/words.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>

#define WIDTHS "nb_p"
#define REFUSE(err, ...) PDEME_FAIL((err), PDEME_BAD_INPUT, __VA_ARGS__)

enum { NAME_LIMIT = 200 };

static pdeme_excerpt shown(const char *text)
{
    return pdeme_excerpt_of(text, SIZE_MAX);
}

static pdeme_excerpt shown_value(const json_t *value)
{
    if (json_is_number(value)) {
        return shown(pdeme_format_short(json_number_value(value)).text);
    }
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT);
    const pdeme_excerpt excerpt = shown(text ? text : "something else");
    free(text);
    return excerpt;
}

/* R writes a list of one number bare, or a number as a list of one. */
static size_t length_of(const json_t *list)
{
    return json_is_array(list) ? json_array_size(list) : 1;
}

static const json_t *item_of(const json_t *list, size_t index)
{
    return json_is_array(list) ? json_array_get(list, index) : list;
}

static pdeme_status read_count(const json_t *value, const char *name, size_t least, size_t most,
                               size_t *count, pdeme_error *err)
{
    if (!value) {
        return REFUSE(err, "%s is missing", name);
    }
    value = length_of(value) == 1 ? item_of(value, 0) : value;
    const double number = json_is_number(value) ? json_number_value(value) : -1.0;
    if (number < (double)least || number > (double)most || number != floor(number)) {
        return REFUSE(err, "%s must be a whole number from %zu to %zu, not %s", name, least, most,
                      shown_value(value).text);
    }
    *count = (size_t)number;
    return PDEME_OK;
}

static pdeme_status read_time(const json_t *value, const char *part, const char *task, double *time,
                              pdeme_error *err)
{
    *time = json_number_value(value) + 0.0; /* no -0 */
    const char *fault = !json_is_number(value)       ? "is not a number"
                        : *time < 0.0                ? "is negative"
                        : *time > PDEME_LONGEST_TIME ? "is past the limit of 1e15"
                                                     : NULL;
    return fault ? REFUSE(err, "%s.%s: the time %s %s", part, shown(task).text,
                          shown_value(value).text, fault)
                 : PDEME_OK;
}

static pdeme_status find_part(json_t *root, const char *name, json_t **part, pdeme_json_place *at,
                              pdeme_error *err)
{
    *at = (pdeme_json_place){name};
    *part = json_object_get(root, name);
    return json_is_object(*part)
               ? PDEME_OK
               : REFUSE(err,
                        "\"%s\" %s; an instance is {\"meta\":{...},\"cpudata\":{...},"
                        "\"gpudata\":{...}}",
                        name, *part ? "is not an object" : "is missing");
}

static pdeme_status read_sizes(pdeme_instance *instance, const json_t *meta, const json_t *widths,
                               pdeme_json_place *at, pdeme_error *err)
{
    *at = (pdeme_json_place){"meta", "n"};
    PDEME_TRY(read_count(json_object_get(meta, "n"), "meta.n, the number of tasks,", 1,
                         PDEME_TASK_LIMIT, &instance->tasks, err));
    at->key = "m";
    PDEME_TRY(read_count(json_object_get(meta, "m"), "meta.m, the number of cores,", 1,
                         PDEME_UNIT_LIMIT, &instance->cores, err));
    at->key = "k";
    PDEME_TRY(read_count(json_object_get(meta, "k"), "meta.k, the number of GPUs,", 0,
                         PDEME_UNIT_LIMIT, &instance->gpus, err));
    *at = (pdeme_json_place){"cpudata", WIDTHS};
    instance->width_count = widths ? length_of(widths) : 0;
    if (instance->width_count == 0) {
        return REFUSE(err, "cpudata." WIDTHS ", the numbers of cores that a task may take, is %s",
                      widths ? "empty" : "missing");
    }
    if (instance->tasks * instance->width_count > PDEME_TIMES_LIMIT) {
        return REFUSE(err, "meta.n times the length of cpudata." WIDTHS " is past the limit of %d",
                      PDEME_TIMES_LIMIT);
    }
    return PDEME_OK;
}

/* `column_of` gets, for each number of cores, its place in the file's lists, from 1. */
static pdeme_status read_widths(pdeme_instance *instance, const json_t *widths, size_t *column_of,
                                pdeme_json_place *at, pdeme_error *err)
{
    for (size_t i = 0; i < instance->width_count; i++) {
        size_t width = 0;
        *at = (pdeme_json_place){"cpudata", WIDTHS, i + 1};
        PDEME_TRY(read_count(item_of(widths, i), "each of cpudata." WIDTHS ", given meta.m,", 1,
                             instance->cores, &width, err));
        if (column_of[width] > 0) {
            return REFUSE(err, "cpudata." WIDTHS " lists %zu twice", width);
        }
        column_of[width] = i + 1;
    }
    for (uint32_t width = 1, found = 0; width <= instance->cores; width++) {
        if (column_of[width] > 0) {
            instance->widths[found++] = width;
        }
    }
    return PDEME_OK;
}

/* For a file with too few tasks. Those of the generator are t1 to tn. */
static void name_missing_task(const json_t *cpu, size_t found, pdeme_error *err)
{
    char first_missing[PDEME_NUMBER_SIZE] = "";
    size_t numbered = 0;
    for (size_t task = PDEME_TASK_LIMIT; task > 0; task--) {
        char name[PDEME_NUMBER_SIZE];
        snprintf(name, sizeof name, "t%zu", task);
        if (json_object_get(cpu, name)) {
            numbered++;
        } else {
            memcpy(first_missing, name, sizeof name);
        }
    }
    if (numbered == found) {
        pdeme_error_append(err, "; %s is missing", first_missing);
    }
}

static pdeme_status check_same_tasks(const pdeme_instance *instance, json_t *cpu, json_t *gpu,
                                     pdeme_json_place *at, pdeme_error *err)
{
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(gpu, name, value)
    {
        if (!json_object_get(cpu, name)) {
            *at = (pdeme_json_place){"gpudata", name};
            return REFUSE(err, "the task %s is in gpudata, but is missing from cpudata",
                          shown(name).text);
        }
    }
    const size_t found = json_object_size(cpu) - 1;
    if (found == instance->tasks) {
        return PDEME_OK;
    }
    *at = (pdeme_json_place){"meta", "n"};
    pdeme_error_set(err, "meta.n is %zu, but cpudata has %zu task%s", instance->tasks, found,
                    pdeme_plural(found));
    if (found < instance->tasks) {
        name_missing_task(cpu, found, err);
    }
    return PDEME_BAD_INPUT;
}

/* XML has no way to write the last two, U+FFFE and U+FFFF. */
static bool is_printable(const char *name)
{
    for (const char *at = name; *at; at++) {
        if ((unsigned char)*at < ' ') {
            return false;
        }
    }
    return !strstr(name, "\xEF\xBF\xBE") && !strstr(name, "\xEF\xBF\xBF");
}

static int compare_names(const void *left, const void *right)
{
    return strverscmp(*(char *const *)left, *(char *const *)right);
}

static pdeme_status read_names(pdeme_instance *instance, json_t *cpu, pdeme_json_place *at,
                               pdeme_error *err)
{
    const char *name = NULL;
    json_t *value = NULL;
    size_t count = 0;
    json_object_foreach(cpu, name, value)
    {
        if (!*name || strlen(name) > NAME_LIMIT || !is_printable(name)) {
            *at = (pdeme_json_place){"cpudata", name};
            return REFUSE(err,
                          "cpudata: \"%s\" is no name for a task; one has 1 to %d bytes, and no "
                          "control character",
                          shown(name).text, NAME_LIMIT);
        }
        if (strcmp(name, WIDTHS) != 0 && !(instance->names[count++] = strdup(name))) {
            return PDEME_NO_MEMORY(err);
        }
    }
    qsort(instance->names, count, sizeof *instance->names, compare_names);
    return PDEME_OK;
}

static pdeme_status read_cpu_times(pdeme_instance *instance, size_t task, const json_t *cpu,
                                   const size_t *column_of, pdeme_json_place *at, pdeme_error *err)
{
    const char *name = instance->names[task];
    const json_t *times = json_object_get(cpu, name);
    *at = (pdeme_json_place){"cpudata", name};
    if (length_of(times) != instance->width_count) {
        return REFUSE(err, "cpudata.%s has the length %zu, but cpudata." WIDTHS " has %zu",
                      shown(name).text, length_of(times), instance->width_count);
    }
    for (size_t i = 0; i < instance->width_count; i++) {
        at->item = column_of[instance->widths[i]];
        PDEME_TRY(read_time(item_of(times, at->item - 1), "cpudata", name,
                            &instance->cpu_times[task * instance->width_count + i], err));
    }
    return PDEME_OK;
}

static pdeme_status read_gpu_time(pdeme_instance *instance, size_t task, const json_t *gpu,
                                  pdeme_json_place *at, pdeme_error *err)
{
    const char *name = instance->names[task];
    const json_t *time = json_object_get(gpu, name);
    *at = (pdeme_json_place){"gpudata", name};
    if (!time) {
        return instance->gpus == 0
                   ? PDEME_OK
                   : REFUSE(err, "the task %s is missing from gpudata", shown(name).text);
    }
    if (length_of(time) != 1) {
        return REFUSE(err, "gpudata.%s has the length %zu, but a task has one time on a GPU",
                      shown(name).text, length_of(time));
    }
    double unused = 0.0;
    return read_time(item_of(time, 0), "gpudata", name,
                     instance->gpu_times ? &instance->gpu_times[task] : &unused, err);
}

static pdeme_status read_tasks(pdeme_instance *instance, json_t *cpu, json_t *gpu,
                               size_t *column_of, pdeme_json_place *at, pdeme_error *err)
{
    PDEME_TRY(read_widths(instance, json_object_get(cpu, WIDTHS), column_of, at, err));
    PDEME_TRY(check_same_tasks(instance, cpu, gpu, at, err));
    PDEME_TRY(read_names(instance, cpu, at, err));
    for (size_t task = 0; task < instance->tasks; task++) {
        PDEME_TRY(read_cpu_times(instance, task, cpu, column_of, at, err));
        PDEME_TRY(read_gpu_time(instance, task, gpu, at, err));
    }
    return PDEME_OK;
}

static pdeme_status read_root(pdeme_instance *instance, json_t *root, pdeme_json_place *at,
                              pdeme_error *err)
{
    json_t *meta = NULL;
    json_t *cpu = NULL;
    json_t *gpu = json_object_get(root, "gpudata");
    PDEME_TRY(find_part(root, "meta", &meta, at, err));
    PDEME_TRY(find_part(root, "cpudata", &cpu, at, err));
    PDEME_TRY(read_sizes(instance, meta, json_object_get(cpu, WIDTHS), at, err));
    if (instance->gpus > 0) {
        PDEME_TRY(find_part(root, "gpudata", &gpu, at, err));
    }
    size_t *column_of = calloc(instance->cores + 1, sizeof *column_of);
    const pdeme_status status = column_of && pdeme_instance_allocate(instance, instance->gpus > 0)
                                    ? read_tasks(instance, cpu, gpu, column_of, at, err)
                                    : PDEME_NO_MEMORY(err);
    free(column_of);
    return status;
}

/* Told before Jansson takes some 40 bytes for each. */
static bool has_too_many_values(const char *text)
{
    size_t marks = 0;
    for (; *text; text++) {
        marks += *text == ',' || *text == '[' || *text == '{';
    }
    return marks > 2 * (size_t)PDEME_TIMES_LIMIT;
}

pdeme_status pdeme_instance_parse(pdeme_instance *instance, const char *path, const char *text,
                                  pdeme_error *err)
{
    while (pdeme_blank_length(text) > 0) {
        text += pdeme_blank_length(text);
    }
    pdeme_status status = PDEME_BAD_INPUT;
    char line[PDEME_NUMBER_SIZE] = "";
    json_error_t fault;
    json_t *root = NULL;
    if (has_too_many_values(text)) {
        pdeme_error_set(err, "it is past the limit of %d times", PDEME_TIMES_LIMIT);
    } else if ((root =
                    json_loads(text, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &fault))) {
        pdeme_json_place at = {0};
        status = read_root(instance, root, &at, err);
        if (status == PDEME_BAD_INPUT) {
            snprintf(line, sizeof line, ":%zu", pdeme_json_line_of(text, at));
        }
    } else {
        snprintf(line, sizeof line, ":%d", fault.line);
        pdeme_error_set(err, "this is not valid JSON at column %d: %s", fault.column,
                        shown(fault.text).text);
    }
    json_decref(root);
    if (status != PDEME_OK && path && err) {
        pdeme_error_set(err, "%s%s: %s", path, line, err->message);
    }
    return status;
}
