#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/terminal.h"

static _Atomic(kripke_model *) interruptible;

static void interrupt(int signal_number)
{
    (void)signal_number;
    kripke_model *model = atomic_load(&interruptible);
    if (model)
        kripke_cancel(model); // NOLINT(bugprone-signal-handler,cert-sig30-c): documented as safe
}

/* A check ends on the first Ctrl-C with what it has, and on the second at once. In the simulator,
 * Ctrl-C ends only the command. */
static void handle_interrupts(command running)
{
    struct sigaction action = {.sa_handler = interrupt};
    if (running != COMMAND_SIMULATE) {
        action.sa_flags = SA_RESTART;
        sigaction(SIGTERM, &action, NULL);
        action.sa_flags |= SA_RESETHAND;
    }
    sigaction(SIGINT, &action, NULL);
}

static exit_code run_command(const options *given)
{
    kripke_model *model = kripke_new();
    if (!model) {
        complain("there is no memory to start with");
        return EXIT_UNDECIDED;
    }
    kripke_set_limits(model, given->timeout, given->memory);
    atomic_store(&interruptible, model);
    handle_interrupts(given->command);
    kripke_load_options loading = {.language = given->language,
                                   .definitions = given->definitions.items,
                                   .definition_count = given->definitions.count,
                                   .order_path = given->order,
                                   .missing_arm = (kripke_missing_arm)given->missing_arm,
                                   .queries_path = given->queries,
                                   .word_binding = (kripke_word_binding)given->word_binding};
    kripke_status loaded = kripke_load_file(model, given->model, &loading);
    exit_code code = given->command == COMMAND_CHECK     ? run_check(model, loaded, given)
                     : given->command == COMMAND_CONVERT ? run_convert(model, loaded, given)
                     : given->command == COMMAND_GRAPH   ? run_graph(model, loaded, given)
                                                         : run_simulate(model, loaded, given);
    atomic_store(&interruptible, NULL);
    kripke_free(model);
    return code;
}

int main(int count, char **arguments)
{
    /* Models are UTF-8 whatever the user's locale says. */
    setlocale(LC_CTYPE, "C.UTF-8");
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    if (count < 2) {
        options_print_help(stderr, COMMAND_NONE);
        return EXIT_BAD_INPUT;
    }
    options given;
    exit_code code = EXIT_HOLDS;
    if (!options_parse(&given, count, arguments))
        code = EXIT_BAD_INPUT;
    else if (given.help)
        options_print_help(stdout, given.command);
    else if (given.version)
        printf("kripke %s\n", kripke_version());
    else
        code = run_command(&given);
    options_free(&given);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        complain("cannot write the output: %s", strerror(errno));
        return EXIT_BAD_INPUT;
    }
    return (int)code;
}
