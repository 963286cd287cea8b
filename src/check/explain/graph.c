/* The properties of a graph are questions about it as they stand. */
#include "check/explain/explain.h"
#include "check/graph/form.h"
#include "protocol/protocol.h"

void spell_out_graph(docket *asked, arena *arena, unfold_request request, spelled_out *made)
{
    const graph_system *system = asked->model->system;
    made->drawn = asked->model->language->form->unfold(asked->model, arena, &request);
    made->setting = (label_setting){.graph = made->drawn, .vocabulary = system->vocabulary};
    for (size_t i = 0; i < asked->count; i++) {
        const requirement *meant = asked->meanings[i];
        made->questions[i] = (graph_question){meant->formula, .automaton = meant->automaton};
    }
}
