/* Loading a model, and the table of languages. */
#include "check/load.h"

#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "check/language/resemblance.h"
#include "check/muster.h"

void refuse_unreadable(diagnostics *messages, const char *path)
{
    if (errno == EFBIG)
        refuse(messages, (span){0}, "`%s` has more than %d bytes", path, SOURCE_MAX_BYTES);
    refuse(messages, (span){0}, "cannot read `%s`: %s", path, kripke_file_error(errno));
}

const source *read_or_refuse(arena *arena, const char *path, diagnostics *messages)
{
    const source *text = source_read(arena, path);
    if (!text)
        refuse_unreadable(messages, path);
    return text;
}

const source *copy_or_refuse(arena *arena, const char *path, const char *text, size_t length,
                             diagnostics *messages)
{
    if (length > SOURCE_MAX_BYTES)
        refuse(messages, (span){0}, "`%s` has more than %d bytes", path, SOURCE_MAX_BYTES);
    return source_from_text(arena, path, text, length);
}

const char *const *copy_definitions(arena *arena, const kripke_load_options *options)
{
    const char **definitions = arena_array(arena, const char *, options->definition_count);
    for (size_t i = 0; i < options->definition_count; i++)
        definitions[i] = arena_format(arena, "%s", options->definitions[i]);
    return definitions;
}

static const language *const LANGUAGES[] = {&SMV_LANGUAGE,    &UPPAAL_LANGUAGE, &PROMELA_LANGUAGE,
                                            &MURPHI_LANGUAGE, &AIGER_LANGUAGE,  &KS_LANGUAGE,
                                            &AUT_LANGUAGE};

enum {
    LANGUAGE_COUNT = sizeof LANGUAGES / sizeof(const language *)
};

static bool has_extension(const language *tried, const char *path)
{
    const char *extension = strrchr(path, '.');
    for (const char *const *known = tried->extensions; extension && *known; known++)
        if (strcasecmp(extension, *known) == 0)
            return true;
    return false;
}

const char *kripke_language_of(const char *path)
{
    for (size_t i = 0; i < LANGUAGE_COUNT; i++)
        if (has_extension(LANGUAGES[i], path))
            return LANGUAGES[i]->name;
    return NULL;
}

static const language *choose_language(diagnostics *messages, const char *path, const char *name)
{
    const char *names = "";
    for (size_t i = 0; i < LANGUAGE_COUNT; i++) {
        if (name ? strcasecmp(name, LANGUAGES[i]->name) == 0 : has_extension(LANGUAGES[i], path))
            return LANGUAGES[i];
        names = arena_format(messages->arena, "%s%s%s", names, i ? ", " : "", LANGUAGES[i]->name);
    }
    if (name)
        diagnose(messages, SEVERITY_ERROR, (span){0}, "Kripke does not read the language `%s`",
                 name);
    else
        diagnose(messages, SEVERITY_ERROR, (span){0},
                 "the extension of `%s` names no language that Kripke reads", path);
    diagnose_hint(messages, "`--language` takes one of: %s", names);
    refuse_diagnosed(messages);
}

typedef struct {
    kripke_model *model;
    const char *path;
    const char *text; /* NULL to read the file */
    size_t length;
    const kripke_load_options *options;

    /* As far as the load has got. */
    const language *chosen;
    const source *read;
} loading;

const char *split_system_path(arena *arena, const char *path, kripke_load_options *options)
{
    const char *extension = strcasestr(path, ".ks:");
    if (!extension || options->system || access(path, F_OK) == 0)
        return path;
    options->system = extension + strlen(".ks:");
    return arena_string(arena, path, (size_t)(options->system - 1 - path));
}

static void read_model(void *argument)
{
    loading *job = argument;
    kripke_model *model = job->model;
    arena *arena = model->loaded.arena;
    model->report.path = arena_format(arena, "%s", job->path);
    kripke_load_options options = *job->options;
    const char *path = split_system_path(arena, job->path, &options);
    if (!job->text && !file_is_readable(&model->budget, path))
        refuse_unreadable(&model->messages, path);
    job->path = path;
    model->queries_path =
        options.queries_path ? arena_format(arena, "%s", options.queries_path) : NULL;
    model->files.record_in = arena;
    if (job->text) {
        job->read = copy_or_refuse(arena, path, job->text, job->length, &model->messages);
        file_record(&model->budget, job->read);
    }
    const language *chosen = job->chosen =
        choose_language(&model->messages, path, options.language);
    model->loading_hash = hash_load_options(chosen->name, &options);
    if (options.system && !chosen->has_systems)
        refuse(&model->messages, (span){0}, "only a .ks file has several systems to choose from");
    if (!job->read && (!chosen->read_file || file_unsaved(&model->budget, path)))
        job->read = read_or_refuse(arena, path, &model->messages);
    if (job->read)
        chosen->read(model, job->read, &options);
    else
        chosen->read_file(model, path, &options);
    model->language = chosen;
}

/* A pipe cannot be read again, and a large file is not worth it. */
static bool is_worth_a_look(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size < 1 << 24;
}

static void run_load(void *argument)
{
    loading *job = argument;
    kripke_model *model = job->model;
    stop_reason reason = budget_run(&model->budget, UNLIMITED_EFFORT, read_model, job);
    if (reason == STOP_REFUSED && !job->read && is_worth_a_look(job->path))
        job->read = source_read(model->loaded.arena, job->path);
    if (reason == STOP_REFUSED && job->read)
        explain_by_resemblance(&model->messages, job->read, job->chosen ? job->chosen->name : NULL);
    if (reason != STOP_NONE)
        budget_stop(&model->budget, reason);
}

static kripke_status load(loading job)
{
    static const kripke_load_options DEFAULTS = {0};
    kripke_model *model = job.model;
    job.options = job.options ? job.options : &DEFAULTS;
    outlet_close(&model->checked);
    model->language = NULL;
    model->outline = NULL;
    model->files = (file_access){.given = model->files.given};
    memset(&model->properties, 0, sizeof model->properties);
    memset(&model->meanings, 0, sizeof model->meanings);
    model->report = (kripke_report){.path = ""};
    stop_reason reason = model_run(model, &model->loaded, run_load, &job);
    model->files.record_in = NULL;
    model->report.diagnostics = outlet_diagnostics(&model->loaded);
    return status_of(reason);
}

kripke_status kripke_load_file(kripke_model *model, const char *path,
                               const kripke_load_options *options)
{
    return load((loading){.model = model, .path = path, .options = options});
}

kripke_status kripke_load_text(kripke_model *model, const char *path, const char *text,
                               size_t length, const kripke_load_options *options)
{
    return load((loading){model, path, text ? text : "", length, .options = options});
}

void kripke_set_files(kripke_model *model, const kripke_file_options *options)
{
    model->files.given = options ? *options : (kripke_file_options){0};
}

const kripke_file *kripke_files_read(const kripke_model *model, size_t *count)
{
    *count = model->files.read.count;
    return model->files.read.items;
}
