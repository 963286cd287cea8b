"""Judges a witness circuit, on all valuations of up to 16 signals at once and else on samples."""

import random

EXHAUSTIVE_SIGNALS, SAMPLES = 16, 1 << 14


class Valuations:
    """Each signal is an integer with one bit for each valuation."""

    def __init__(self, count):
        width = 1 << count if count <= EXHAUSTIVE_SIGNALS else SAMPLES
        self.all = (1 << width) - 1
        if count <= EXHAUSTIVE_SIGNALS:
            self.unused = [self.all // ((1 << (1 << n)) + 1) for n in range(count)]
        else:
            self.unused = [random.Random(n).getrandbits(width) for n in range(count)]

    def fresh(self, literals):
        return {literal: self.unused.pop() for literal in literals}

    def evaluate(self, design, leaves):
        known = {0: 0, **leaves}
        known.update({literal + 1: self.all ^ value for literal, value in known.items()})
        for output, left, right in design.gates:
            known[output] = known[left] & known[right]
            known[output + 1] = self.all ^ known[output]
        return known

    def conjoin(self, values, literals):
        result = self.all
        for literal in literals:
            result &= values[literal]
        return result


def shared_signals(model, witness):
    """From the witness's literals to the model's: by symbol, or else by position."""
    own = {"i": witness.inputs, "l": [latch[0] for latch in witness.latches]}
    if witness.symbols or not (model.inputs or model.latches):
        return {own[key[0]][int(key[1:])]: int(name[1:]) for key, name in witness.symbols.items()}
    latches = (latch[0] for latch in model.latches)
    return dict([*zip(own["i"], model.inputs), *zip(own["l"], latches)])


def leaves_of(design):
    return design.inputs + [latch[0] for latch in design.latches]


def judge_simulation(model, bad, witness, shared):
    extra = [literal for literal in leaves_of(witness) if literal not in shared]
    every = Valuations(len(leaves_of(model)) + len(extra))
    theirs = every.evaluate(model, every.fresh(leaves_of(model)))
    leaves = {literal: theirs[other] for literal, other in shared.items()}
    ours = every.evaluate(witness, {**leaves, **every.fresh(extra)})
    legal = every.conjoin(theirs, model.constraints)
    assert not legal & ~every.conjoin(ours, witness.constraints), "constraints"
    assert not legal & theirs[bad] & ~ours[witness.bads[0]], "property"
    latches = {latch[0]: latch for latch in model.latches}
    for literal, following, reset in witness.latches:
        if literal in shared:
            _, their_following, their_reset = latches[shared[literal]]
            assert min(reset, 2) == min(their_reset, 2), "reset"
            assert ours[following] == theirs[their_following], "transition"


def judge_induction(witness):
    every = Valuations(len(leaves_of(witness)) + len(witness.inputs))
    now = every.evaluate(witness, every.fresh(leaves_of(witness)))
    leaves = {literal: now[following] for literal, following, _ in witness.latches}
    later = every.evaluate(witness, {**leaves, **every.fresh(witness.inputs)})
    legal, bad = every.conjoin(now, witness.constraints), witness.bads[0]
    resets = [literal ^ 1 ^ reset for literal, _, reset in witness.latches if reset < 2]
    assert not legal & every.conjoin(now, resets) & now[bad], "base"
    assert not legal & ~now[bad] & every.conjoin(later, witness.constraints) & later[bad], "step"


def judge_certificate(model, bad, witness):
    judge_simulation(model, bad, witness, shared_signals(model, witness))
    judge_induction(witness)
