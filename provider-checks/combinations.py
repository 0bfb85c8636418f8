"""Which arguments of a type need or exclude one another, read from the errors that its provider gives."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import combinations, count
from math import comb

from probes import MOST_BLOCKS, Path, blocks_of, walk
from tools import Json

DEEPEST_NAME = 3
# The paths that a body writes, besides what is required.
Body = frozenset[Path]

# The SDK's wordings, then the plugin framework's. `own` is the name that the rule is declared on.
WORDINGS = [
    ("apart", r'"(?P<own>\S+)": conflicts with (?P<names>\S+)'),
    ("needs", r'"(?P<own>\S+)": all of `(?P<names>\S+)` must be specified'),
    ("apart", r'"(?P<own>\S+)": only one of `(?P<names>\S+)` can be specified'),
    ("some", r'"(?P<own>\S+)": (?:only )?one of `(?P<names>\S+)` (?:must|can) be specified'),
    ("apart", r'Attribute "(?P<names>\S+)" cannot be specified when "(?P<own>\S+)" is specified'),
    ("needs", r'Attribute "(?P<names>\S+)" must be specified when "(?P<own>\S+)" is specified'),
    ("apart", r"\d+ attributes specified when one \(and only one\) of \[(?P<names>\S+)\](?P<and_own>)"),
    ("some", r"\d+ attributes specified when one \(and only one\) of \[(?P<names>\S+)\](?P<and_own>)"),
    ("some", r"At least one attribute out of \[(?P<names>\S+)\]"),
    ("apart", r"(?:cannot be configured together|Exactly one of these attributes must be \w+): \[(?P<names>\S+)\]"),
    ("some", r"one of these attributes must be configured: \[(?P<names>\S+)\]"),
    ("together", r"must be configured together: \[(?P<names>\S+)\]"),
]
ANY_WORDING = re.compile("specified|configured|conflicts with")


@dataclass(frozen=True, order=True)
class Rule:
    """At most one of the paths is `apart`, at least one is `some`, or the first `needs` the others."""

    kind: str
    paths: tuple[Path, ...]

    def is_broken_by(self, written: Body) -> bool:
        is_set = [path in written for path in self.paths]
        if self.kind == "some":
            parent = self.paths[0][:-1]
            return not any(is_set) and (not parent or parent in written)
        return sum(is_set) > 1 if self.kind == "apart" else is_set[0] and not all(is_set)

    def __str__(self) -> str:
        return " ".join([".".join(self.paths[0][:-1]), self.kind, *(path[-1] for path in self.paths)])


def _path(text: str) -> Path:
    """Reads `a.0.b`, `a[0].b` and `a[0].c.<.b`, in which `<` undoes a step."""
    steps: list[str] = []
    for step in re.findall(r"\[[^]]*\]|\w+|<", text):
        steps = steps[:-1] if step == "<" else [*steps, step]
    return tuple(step for step in steps if step.isidentifier())


def rules_in(complaint: str, at: Path) -> Iterator[Rule]:
    """`at` is what the error points at, which the framework leaves out of some lists."""
    for kind, wording in WORDINGS:
        if found := re.search(wording, complaint):
            parts = found.groupdict()
            own = {_path(parts["own"])} if "own" in parts else {at} if "and_own" in parts else set()
            paths = sorted({*map(_path, parts["names"].split(",")), *own})
            if kind in ("needs", "together"):
                yield from (Rule("needs", (one, other)) for one in own or paths for other in paths if other != one)
            elif len(paths) > 1:
                yield Rule(kind, tuple(paths))


def _value(name: str, kind: Json) -> Json:
    """A known value, since no conflict is reported for an unknown one. It rarely has to be valid."""
    if isinstance(kind, list):
        if kind[0] == "object":
            return {inner: _value(inner, its_kind) for inner, its_kind in kind[1].items()}
        return {"a": _value(name, kind[1])} if kind[0] == "map" else [_value(name, kind[1])]
    text = "arn:aws:iam::123456789012:role/a" if "arn" in name else "{}" if re.search("policy$|json", name) else "a"
    return {"number": 1, "bool": True}.get(kind, text)


def _attribute_value(name: str, attribute: Json) -> Json:
    if not (inner := attribute.get("nested_type")):
        return _value(name, attribute["type"])
    value = {key: _attribute_value(key, one) for key, one in inner["attributes"].items() if one.get("required")}
    return {"single": value, "map": {"a": value}}.get(inner["nesting_mode"], [value])


def _lines(block: Json, body: Body, parent: Path = ()) -> Iterator[tuple[Path, str]]:
    for name, attribute in block.get("attributes", {}).items():
        if attribute.get("required") or (*parent, name) in body:
            yield (*parent, name), f"{name} = {json.dumps(_attribute_value(name, attribute))}"
    for name, one in blocks_of(block).items():
        path = (*parent, name)
        for _ in range(one.get("min_items") or path in body):
            yield path, f'{name} "a" {{' if one["nesting_mode"] == "map" else f"{name} {{"
            yield from _lines(one["block"], body, path)
            yield path, "}"


def _options(block: Json) -> list[str]:
    arguments = [name for name, one in block.get("attributes", {}).items() if one.get("optional") and name != "id"]
    return arguments + [name for name, one in blocks_of(block).items() if not one.get("min_items")]


def _halves(names: list[str]) -> list[list[str]]:
    """As few lists as can be such that, of any two names, each is in a list that lacks the other."""
    size = next(size for size in count(2) if comb(size, size // 2) >= len(names))
    places = list(zip(names, combinations(range(size), size // 2), strict=False))
    return [[name for name, its_lists in places if index in its_lists] for index in range(size)]


def _with_parents(paths: Iterable[Path]) -> Body:
    return frozenset(path[:end] for path in paths for end in range(1, len(path) + 1))


@dataclass
class Inquiry:
    """What is known of one type, and which bodies would show more."""

    kind: str
    type_name: str
    schema: Json
    rules: set[Rule] = field(default_factory=set)
    tried: set[Body] = field(default_factory=set)
    # For each body: all that it wrote, and the paths in the errors about combinations.
    answers: list[tuple[Body, set[Path]]] = field(default_factory=list)

    def __post_init__(self) -> None:
        inside = [(path, block) for path, block in walk(self.schema) if len(path) < DEEPEST_NAME]
        blocks = [((), self.schema), *(inside if len(inside) <= MOST_BLOCKS else [])]
        self.options = {path: _options(block) for path, block in blocks}
        self.everything = frozenset((*path, name) for path, names in self.options.items() for name in names)

    def lines(self, body: Body) -> list[tuple[Path, str]]:
        return [((), f'{self.kind} "{self.type_name}" "NAME" {{'), *_lines(self.schema, body), ((), "}")]

    def _first_bodies(self) -> Iterator[Body]:
        yield self.everything
        for depth in range(DEEPEST_NAME):
            yield _with_parents(path for path in self.options if len(path) <= depth)
        halves = {path: _halves(names) for path, names in self.options.items()}
        for index in range(len(halves[()])):
            yield frozenset((*path, name) for path, lists in halves.items() for name in lists[index % len(lists)])

    def _further_bodies(self) -> Iterator[Body]:
        """The SDK gives one error for each name, so that a rule hides the next until it is kept."""
        rivals: dict[Path, set[Path]] = {}
        for rule in (rule for rule in self.rules if rule.kind == "apart"):
            for path in rule.paths:
                rivals.setdefault(path, set()).update(set(rule.paths) - {path})
        yield from (self.everything - others for others in rivals.values())
        for rule in (rule for rule in self.rules if rule.kind == "some"):
            yield from (_with_parents([path]) for path in rule.paths if len(path) == 1)

    def untried(self) -> list[Body]:
        bodies = set(self._further_bodies() if self.tried else self._first_bodies()) - self.tried
        self.tried |= bodies
        return sorted(bodies, key=sorted) if self.everything else []

    def learn(self, written: list[Path], complaints: list[tuple[str, Path]]) -> None:
        named: set[Path] = set()
        for text, at in (complaint for complaint in complaints if ANY_WORDING.search(complaint[0])):
            # An element of a set is named by its whole value.
            text = re.sub(r"\[Value\(.*?\)\]", "[0]", text)
            self.rules.update(rules_in(text, at))
            named.update(map(_path, re.findall(r"[\w.\[\]<]+", text)), [at])
            named.update(path for rule in rules_in(text, at) for path in rule.paths)
        self.answers.append((frozenset(written), named))

    def confirmed(self) -> list[Rule]:
        """The rules among the options of one block, less any that a body broke with no complaint."""

        def holds(rule: Rule) -> bool:
            is_local = len({path[:-1] for path in rule.paths}) == 1 and self.everything.issuperset(rule.paths)
            breaking = (named for written, named in self.answers if rule.is_broken_by(written))
            return is_local and all(named.intersection(rule.paths) for named in breaking)

        return sorted(filter(holds, self.rules))
