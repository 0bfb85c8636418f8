#!/usr/bin/env python3
"""Makes random moves and `count` changes in modules that validate, and checks that each validates afterwards.

It prints each refusal with its reason, for a person to judge, and then the counts.
"""

import argparse
import random
import re
import shlex
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import clouds
from corpus import Validator, installed_majors, localised_copy, scratch_directory
from modules import Module, Repository
from tools import TFMOD, CheckError

# Larger trees cost time and show no more.
MOST_MODULES = 25
SWITCH = 'variable "trial_enabled" {\n  type    = bool\n  default = true\n}\n'
OUTCOMES = ["safe", "unsafe", "refused", "broken"]

Command = list[str]


def _addresses(module: Module, repeater: str | None = None) -> list[str]:
    """Its objects and calls; with `repeater`, those that have this, or for an empty one, neither of the two."""
    found = []
    for header, block in module.blocks("resource", "data", "module"):
        written = "".join(re.findall(r"^  (count|for_each)\s*=", block, re.MULTILINE))
        if repeater in (None, written) and (header["kind"] == "module" or module.is_known(header)):
            parts = [header["kind"], header["first"], header["second"]]
            found.append(".".join(part for part in parts if part and part != "resource"))
    return found


def _to_file(module: Module) -> Iterator[Command]:
    return (["move", address, "trial.tf"] for address in _addresses(module))


def _to_new_module(module: Module) -> Iterator[Command]:
    whole_types = (re.sub(r"[^.]+$", "*", address) for address in _addresses(module))
    for address in [*_addresses(module), *whole_types]:
        yield ["move", address, "module.trial", "--new", "trial"]


def _into_child(module: Module) -> Iterator[Command]:
    for name in module.children:
        call = f"module.{name}"
        yield from (["move", address, call] for address in _addresses(module) if address != call)


def _out_of_child(module: Module) -> Iterator[Command]:
    for name, child in module.children.items():
        yield from (["move", f"module.{name}.{address}", "."] for address in _addresses(child))


def _add_count(module: Module) -> Iterator[Command]:
    return (["set", address, "count", "var.trial_enabled ? 1 : 0"] for address in _addresses(module, ""))


def _drop_count(module: Module) -> Iterator[Command]:
    return (["unset", address, "count"] for address in _addresses(module, "count"))


KINDS: dict[str, Callable[[Module], Iterator[Command]]] = {
    "to-file": _to_file,
    "to-new-module": _to_new_module,
    "into-child": _into_child,
    "out-of-child": _out_of_child,
    "add-count": _add_count,
    "drop-count": _drop_count,
}


@dataclass(frozen=True)
class Subject:
    """A module that validates, and the version of the provider that it does so on."""

    module: Module
    major: int


def _copy(module: Module, top: Path) -> Path:
    place = module.copy_apart(top, None)
    (place / "trial_switch.tf").write_text(SWITCH)
    # It bounds the search for callers.
    (top / ".git").mkdir(exist_ok=True)
    return place


def _prepared(place: Path, top: Path, provider: str) -> Module:
    module = Repository(top, provider).modules[place]
    for part in module.tree:
        part.prepare(part)
    return module


def _subjects(options: argparse.Namespace, validator: Validator, dice: random.Random) -> list[Subject]:
    subjects = []
    for folder in options.folders:
        repository = localised_copy(folder, validator.scratch / "whole" / folder.name, options.provider)
        own = [one for one in repository.own_modules() if one.uses_provider() and len(one.tree) <= MOST_MODULES]
        sample = dice.sample(own, min(len(own), options.modules))
        for major in sorted(installed_majors(options.provider), reverse=True):
            copies = {}
            for module in [one for one in sample if one.allows(major)]:
                sample.remove(module)
                top = validator.scratch / "before" / folder.name / str(len(sample))
                copies[_prepared(_copy(module, top), top, options.provider)] = module
            errors = validator.errors(copies, major)
            subjects += [Subject(module, major) for copy, module in copies.items() if copy not in errors]
    return subjects


def _run(tfmod: Path, command: Command, place: Path) -> tuple[str, str]:
    """The outcome, and why it is not safe."""
    # A bulk edit would take in the modules below the directory.
    files = sorted(path.name for path in place.glob("*.tf"))
    words = command if command[0] == "move" else [*command, *files]
    reason = ""
    for outcome, flags in [("safe", []), ("unsafe", ["--unsafe"])]:
        ran = subprocess.run([tfmod, *words, *flags], cwd=place, capture_output=True, text=True, check=False)
        if ran.returncode == 0:
            return outcome, reason
        reason = ran.stdout + ran.stderr
    return "refused", reason


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER", help="a repository, which is only read")
    parser.add_argument("--provider", required=True, help="the one that validates")
    parser.add_argument("--trials", type=int, default=300, metavar="N")
    parser.add_argument("--modules", type=int, default=30, metavar="N", help="how many to draw from each repository")
    parser.add_argument("--kind", dest="kinds", action="append", choices=KINDS, help="the default is each in turn")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--tfmod", type=Path, default=TFMOD, help="the binary to run")
    parser.add_argument("--keep", action="store_true", help="keep the working directories")
    options = parser.parse_args()
    dice, kinds = random.Random(options.seed), options.kinds or list(KINDS)
    counts: Counter[tuple[str, str]] = Counter()

    with scratch_directory(options.keep) as scratch, clouds.mock(scratch) as cloud:
        validator = Validator(options.provider, scratch, cloud)
        subjects = _subjects(options, validator, dice)
        choices = {kind: [(one, all_) for one in subjects if (all_ := list(KINDS[kind](one.module)))] for kind in kinds}
        kinds = [kind for kind in kinds if choices[kind]]
        if not kinds:
            raise CheckError("no module that validates has anything to try")
        changed: dict[int, dict[Module, tuple[str, str, str]]] = {one.major: {} for one in subjects}
        for number in range(options.trials):
            kind = kinds[number % len(kinds)]
            subject, commands = dice.choice(choices[kind])
            command, top = dice.choice(commands), scratch / "after" / str(number)
            place = _copy(subject.module, top)
            outcome, reason = _run(options.tfmod.resolve(), command, place)
            title = f"{place.relative_to(scratch)}: tfmod {shlex.join(command)}"
            if reason:
                print(f"{outcome}: {title}\n{reason}", file=sys.stderr)
            if outcome == "refused":
                counts[kind, outcome] += 1
            else:
                changed[subject.major][_prepared(place, top, options.provider)] = (kind, outcome, title)
        for major, modules in changed.items():
            errors = validator.errors(modules, major)
            for module, (kind, outcome, title) in modules.items():
                counts[kind, "broken" if module in errors else outcome] += 1
                if module in errors:
                    print(f"broken: {title}\n{errors[module]}", file=sys.stderr)

    print(f"{len(subjects)} modules\n| Kind | {' | '.join(map(str.title, OUTCOMES))} |\n|---|---|---|---|---|")
    for kind in kinds:
        print(f"| {kind} | {' | '.join(str(counts[kind, outcome]) for outcome in OUTCOMES)} |")
    return not any(counts[kind, "broken"] for kind in kinds)


if __name__ == "__main__":
    try:
        sys.exit(0 if main() else 1)
    except (CheckError, OSError) as error:
        sys.exit(f"error: {error}")
