/* Moves as commands. A joint move is a chain in which each party needs the next. */
#include "lang/ks/joint.h"

typedef VEC(const ks_move *) move_vec;

/* The moves that are not a choice, from left to right. A choice may be a million deep. */
static move_vec alternatives(arena *scratch, const ks_move *choice)
{
    move_vec found = {0}, waiting = {0};
    vec_push(scratch, &waiting, choice);
    while (waiting.count) {
        const ks_move *next = vec_pop(&waiting);
        if (next->edge || next->is_joint) {
            vec_push(scratch, &found, next);
        } else {
            vec_push(scratch, &waiting, next->right);
            vec_push(scratch, &waiting, next->left);
        }
    }
    return found;
}

static command *add_command(ks_model *model, const ks_edge *of, uint32_t action, const menu *next)
{
    if (model->protocol->commands.count >= KS_MOST_COMMANDS)
        refuse(model->messages, of->written->place,
               "the composition has more than %d ways to take a transition", KS_MOST_COMMANDS);
    ks_spend(model, 1);
    return protocol_add_command(model->protocol, (command){.actor = of->actor,
                                                           .source = of->source,
                                                           .target = of->target,
                                                           .guard = of->guard,
                                                           .effect = of->effect,
                                                           .next = next,
                                                           .needs_next = next != NULL,
                                                           .action = action,
                                                           .text = of->text,
                                                           .place = of->written->place});
}

/* Adds to `first` the commands that begin the move, after which `next` goes on. Its parties have
 * the seats from `seat` on; returns the seat after them. Seats are counted from the chain's end. */
static uint32_t add_chain(ks_joint *joint, const ks_move *lowered, const menu *next, uint32_t seat,
                          menu *first)
{
    ks_model *model = joint->model;
    if (lowered->edge) {
        command *made = add_command(model, lowered->edge, joint->action, next);
        vec_push(model->arena, first, made);
        vec_push(joint->scratch, &joint->parties, (ks_party){made, lowered->edge, seat});
        return seat + 1;
    }
    if (lowered->is_joint) {
        menu *later = arena_new(model->arena, menu);
        seat = add_chain(joint, lowered->right, next, seat, later);
        return add_chain(joint, lowered->left, later, seat, first);
    }
    uint32_t end = seat;
    move_vec ways = alternatives(joint->scratch, lowered);
    vec_each (way, &ways) {
        uint32_t own_end = add_chain(joint, *way, next, seat, first);
        end = own_end > end ? own_end : end;
    }
    return end;
}

static void put_on_menu(ks_model *model, const command *first)
{
    actor *owner = &model->protocol->actors.items[first->actor];
    vec_push(model->arena, &owner->points.items[first->source].menu, first);
}

void ks_lower_moves(ks_model *model, const ks_offers *offers)
{
    arena *scratch = arena_open_scratch(arena_budget(model->arena));
    vec_each (offer, &offers->all) {
        uint32_t action = protocol_action(model->protocol, offer->action->text);
        move_vec ways = offer->move ? alternatives(scratch, offer->move) : (move_vec){0};
        vec_each (way, &ways) {
            if ((*way)->edge) {
                put_on_menu(model, add_command(model, (*way)->edge, action, NULL));
                continue;
            }
            ks_joint joint = {.model = model, .scratch = scratch, .action = action};
            joint.seat_count = add_chain(&joint, *way, NULL, 0, &joint.first);
            ks_defer_effects(&joint);
            vec_each (first, &joint.first)
                put_on_menu(model, *first);
        }
    }
    arena_close(scratch);
}
