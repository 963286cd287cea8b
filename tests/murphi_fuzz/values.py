"""Murphi's types, and their values as plain Python: None is undefined, a dict is a record or an
array, and a list is a multiset with None in its vacant slots."""

from dataclasses import dataclass


class Fault(Exception):
    """A run-time error of the model."""


class Veto(Exception):
    """An assumption fails."""


class Return(Exception):
    def __init__(self, value):
        self.value = value


@dataclass(frozen=True)
class Simple:
    name: str
    kind: str  # range, enum, scalarset or union
    values: tuple


@dataclass(frozen=True)
class Record:
    name: str
    fields: tuple  # of names and types


@dataclass(frozen=True)
class Array:
    index: Simple
    element: object

    @property
    def name(self):
        return f"array [{self.index.name}] of {self.element.name}"


@dataclass(frozen=True)
class Multiset:
    size: int
    element: object

    @property
    def name(self):
        return f"multiset [{self.size}] of {self.element.name}"


BOOLEAN = Simple("boolean", "enum", (False, True))


def blank(of, cleared=False):
    if isinstance(of, Record):
        return {name: blank(field, cleared) for name, field in of.fields}
    if isinstance(of, Array):
        return {index: blank(of.element, cleared) for index in of.index.values}
    if isinstance(of, Multiset):
        return [None] * of.size
    return of.values[0] if cleared else None


def copied(value):
    if isinstance(value, dict):
        return {key: copied(part) for key, part in value.items()}
    return [copied(slot) for slot in value] if isinstance(value, list) else value


def overwrite(holder, key, value):
    """In place, so that aliases of the parts stay true."""
    if isinstance(value, (dict, list)):
        for part in value if isinstance(value, dict) else ():
            overwrite(holder[key], part, value[part])
        if isinstance(value, list):
            holder[key][:] = copied(value)
    else:
        holder[key] = value


def frozen(value):
    if isinstance(value, dict):
        return tuple(map(frozen, value.values()))
    if isinstance(value, list):
        return tuple(sorted((frozen(slot) for slot in value if slot), key=repr))
    return value


def defined(value):
    if value is None:
        raise Fault
    return value


def fitted(value, to):
    if isinstance(to, Simple) and value is not None and value not in to.values:
        raise Fault
    return value
