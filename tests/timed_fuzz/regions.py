"""Clock regions (Alur and Dill), with the differences that diagonal constraints ask about.

A value is counted in halves: 2k stands for k, and 2k + 1 for all between k and k + 1. Nothing here
studies the model to find its constants. All ceilings start at 0; a question that a region cannot
answer raises one, and the exploration starts again.
"""

from typing import NamedTuple

from timed_fuzz.evaluate import COMPARISONS, MIRRORED


class Refined(Exception):
    """A ceiling has been raised, so all regions made so far are void."""


class Region(NamedTuple):
    halves: tuple  # by clock; 2 * ceiling + 1 stands for all beyond the ceiling
    ranks: tuple  # the order of the fractions, from 1; 0 for a whole number, or beyond the ceiling
    differences: tuple  # in halves, by tracked pair; likewise cut off at both ends


def clamped(halves, ceiling):
    return max(-2 * ceiling - 1, min(halves, 2 * ceiling + 1))


class Regions:
    def __init__(self, clocks):
        self.numbers = {clock: n for n, clock in enumerate(clocks)}
        self.ceilings = [0] * len(clocks)
        self.pair_ceilings = {}

    def origin(self):
        zeros = (0,) * len(self.ceilings)
        return Region(zeros, zeros, (0,) * len(self.pair_ceilings))

    def is_beyond(self, region, x):
        return region.halves[x] > 2 * self.ceilings[x]

    def read(self, region, x, up_to):
        """The value of a clock, good for comparing with numbers up to the given one."""
        if up_to > self.ceilings[x] and self.is_beyond(region, x):
            self.ceilings[x] = up_to
            raise Refined
        return region.halves[x]

    def read_difference(self, region, pair, up_to):
        if up_to > self.pair_ceilings.get(pair, -1):
            self.pair_ceilings[pair] = up_to
            raise Refined
        return region.differences[list(self.pair_ceilings).index(pair)]

    def holds(self, residue, region, is_deadlock=None):
        match residue:
            case int():
                return bool(residue)
            case ("&&", *parts):
                return all(self.holds(part, region, is_deadlock) for part in parts)
            case ("||", *parts):
                return any(self.holds(part, region, is_deadlock) for part in parts)
            case ("!", part):
                return not self.holds(part, region, is_deadlock)
            case ("deadlock",):
                return is_deadlock
            case ("stop", _):
                return True
            case (op, clock, None, bound):
                return COMPARISONS[op](self.read(region, self.numbers[clock], bound), 2 * bound)
        op, clock, other, bound = residue
        pair = (self.numbers[clock], self.numbers[other])
        if pair[0] > pair[1]:
            op, pair, bound = MIRRORED[op], pair[::-1], -bound
        return COMPARISONS[op](self.read_difference(region, pair, abs(bound)), 2 * bound)

    def tidy(self, halves, ranks, differences):
        halves = tuple(map(clamped, halves, self.ceilings))
        ranks = [r if h % 2 and h < 2 * c else 0 for h, r, c in zip(halves, ranks, self.ceilings)]
        order = sorted({0, *ranks})
        return Region(halves, tuple(map(order.index, ranks)), tuple(differences))

    def reset(self, region, resets):
        if not resets:
            return region
        values = {self.numbers[clock]: value for clock, value in resets.items()}
        halves = [2 * values[x] if x in values else h for x, h in enumerate(region.halves)]
        differences = list(region.differences)
        for n, ((x, y), ceiling) in enumerate(self.pair_ceilings.items()):
            if x in values or y in values:
                for kept, set_to in ((x, y), (y, x)):
                    if kept not in values:
                        self.read(region, kept, values[set_to] + ceiling)
                differences[n] = clamped(halves[x] - halves[y], ceiling)
        return self.tidy(halves, region.ranks, differences)

    def later(self, region, stopped):
        """The next region that time leads to, or None where a stopwatch makes that ambiguous."""
        bounded = [x for x in range(len(self.ceilings)) if not self.is_beyond(region, x)]
        running = [x for x in bounded if x not in stopped]
        if not running:
            return region
        if any(region.ranks[x] for x in stopped) or stopped and self.pair_ceilings:
            return None
        halves, ranks = list(region.halves), [rank + 1 for rank in region.ranks]
        whole = [x for x in running if halves[x] % 2 == 0]
        for x in whole or [x for x in running if ranks[x] == max(ranks)]:
            halves[x] += 1
        return self.tidy(halves, ranks, region.differences)
