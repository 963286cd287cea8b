/* How an explorer splits, compares and widens zones. */
#include "engine/timed/explorer.h"

static size_t diagonal_count(const explorer *of)
{
    return of->abstraction->model->diagonals.diagonals.count +
           of->abstraction->everywhere.diagonals.count;
}

/* With the places of its clocks, of which one is 0 if that clock is absent. */
static diagonal diagonal_at(const explorer *of, const frame *in, size_t index)
{
    const clock_demands *model = &of->abstraction->model->diagonals;
    diagonal found =
        index < model->diagonals.count
            ? model->diagonals.items[index]
            : of->abstraction->everywhere.diagonals.items[index - model->diagonals.count];
    found.left = in->places[found.left];
    found.right = in->places[found.right];
    return found;
}

static bool has_diagonals(const explorer *of, const frame *in)
{
    for (size_t i = 0; i < diagonal_count(of); i++) {
        diagonal tested = diagonal_at(of, in, i);
        if (tested.left && tested.right)
            return true;
    }
    return false;
}

/* Cuts each of the pieces at every bound of the test that runs through it. */
static void split_at(arena *arena, federation *pieces, diagonal tested)
{
    for (size_t i = 0, count = pieces->count; i < count; i++) {
        zone rest = pieces->items[i];
        bound opposite = zone_row(rest, tested.right)[tested.left];
        bound first =
            opposite == UNBOUNDED || 2 - opposite < tested.least ? tested.least : 2 - opposite;
        for (bound cut = first;
             cut <= tested.most && cut < zone_row(rest, tested.left)[tested.right]; cut++) {
            constraint below = {tested.left, tested.right, cut};
            zone piece = zone_clone(arena, rest);
            if (zone_constrain(piece, below))
                vec_push(arena, pieces, piece);
            zone_constrain(rest, constraint_negated(below));
        }
    }
}

void explorer_split(explorer *of, zone reached, action_id action,
                    void (*take)(void *context, action_id action, zone piece), void *context)
{
    if (!has_diagonals(of, &of->next->frame)) {
        take(context, action, reached);
        return;
    }
    arena *arena = explorer_view(of)->arena;
    federation pieces = federation_of(arena, reached);
    for (size_t i = 0; i < diagonal_count(of); i++) {
        diagonal tested = diagonal_at(of, &of->next->frame, i);
        if (tested.left && tested.right)
            split_at(arena, &pieces, tested);
    }
    vec_each (piece, &pieces)
        take(context, action, *piece);
}

void explorer_find_floor(explorer *of, const frame *in, zone piece)
{
    of->floor.size = piece.size;
    if (!in || of->abstraction->merging == MERGE_HOPEFULLY || has_diagonals(of, in))
        zone_inclusion_floor(of->floor, piece);
    else
        zone_simulation_floor(of->floor, piece, in->limits);
}

/* Restores the tightest of the tests from `least` to `most` that `before` meets throughout. */
static void keep_side(zone piece, zone before, diagonal tested)
{
    bound had = zone_row(before, tested.left)[tested.right];
    if (tested.left && tested.right && had <= tested.most)
        zone_constrain(piece, (constraint){tested.left, tested.right,
                                           had > tested.least ? had : tested.least});
}

void explorer_abstract(explorer *of, zone piece)
{
    bool is_split = has_diagonals(of, &of->next->frame);
    zone before = {of->spare_zone.bounds, piece.size};
    if (is_split)
        zone_copy(before, piece);
    zone_extrapolate(piece, of->next->frame.limits, of->row);
    for (size_t i = 0; is_split && i < diagonal_count(of); i++) {
        diagonal tested = diagonal_at(of, &of->next->frame, i);
        keep_side(piece, before, tested);
        keep_side(piece, before,
                  (diagonal){tested.right, tested.left, 1 - tested.most, 1 - tested.least});
    }
}

size_t explorer_compact(explorer *of, zone piece)
{
    size_t bytes = zone_compact(of->compact, piece);
    budget_require(of->budget, bytes, "differences of clocks have grown past 2^29");
    return bytes;
}
