#!/usr/bin/env python3
"""Checks that each module which validated before the safe fixes of packs, or of a command, validates after them.

A module is tried if it, or a local module that it loads, was changed. Each side is validated on the newest major
version that the constraints of its tree allow; before an upgrade, an older one that they allow will do as well.
"""

import argparse
import random
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

import clouds
from modules import Module, Repository
from packs import scope_of
from providers import Provider
from terraform import RefusedError, Terraform
from tools import TFMOD, TOOLS, CheckError

# Modules in one run of Terraform, counting those that they load.
BATCH = 60


class Validator:
    def __init__(self, provider: str, scratch: Path, cloud: clouds.Cloud) -> None:
        self.provider, self.scratch, self.cloud = provider, scratch, cloud

    def errors(self, modules: Iterable[Module], major: int) -> dict[Module, str]:
        """An error for each of the modules that is not valid."""
        batches: list[list[Module]] = []
        for module in sorted(modules, key=_is_root_only):
            is_full = not batches or sum(len(one.tree) for one in batches[-1]) >= BATCH
            batches += [[]] if is_full or _is_root_only(module) else []
            batches[-1].append(module)
        if not batches:
            return {}
        provider = Provider.find(self.provider, major)
        return {module: error for batch in batches for module, error in self._errors(batch, provider).items()}

    def _errors(self, modules: list[Module], provider: Provider) -> dict[Module, str]:
        """An error may hide others, so the rest are validated again until they pass."""
        if not modules:
            return {}
        root = modules[0].directory if len(modules) == 1 else Path(tempfile.mkdtemp(dir=self.scratch))
        if len(modules) > 1:
            (root / "main.tf").write_text("".join(one.call_from(root, f"m{at}") for at, one in enumerate(modules)))
        terraform = Terraform(root, provider, self.cloud)
        try:
            terraform.get()
            terraform.validate()
            return {}
        except RefusedError as refusal:
            error, by_directory = str(refusal), {(root / one.file).resolve().parent: one for one in refusal.complaints}
        except CheckError as failure:
            error, by_directory = str(failure), {}
        if len(modules) == 1:
            return {modules[0]: error}
        found = {
            module: str(by_directory[part.directory])
            for module in modules
            for part in module.tree
            if part.directory in by_directory
        }
        rest = [module for module in modules if module not in found]
        for part in [rest] if found else [rest[: len(rest) // 2], rest[len(rest) // 2 :]]:
            found |= self._errors(part, provider)
        return found


def _is_root_only(module: Module) -> bool:
    return any(module.blocks("import"))


def installed_majors(provider: str) -> set[int]:
    return {int(path.name.split("-")[-1].split(".")[0]) for path in TOOLS.glob(f"{provider}-*") if path.is_dir()}


@dataclass(frozen=True)
class Trial:
    """What is run on each repository, and what judges it."""

    command: list[str | Path]
    provider: str
    # The version that the packs upgrade from, if they are upgrades.
    start: int | None
    # The versions that can be tried, the newest first.
    majors: list[int]
    is_apart: bool
    most: int | None

    def allowed(self, module: Module) -> list[int]:
        return list(filter(module.allows, self.majors))

    def allowed_before(self, module: Module) -> list[int]:
        return self.allowed(module)[: None if self.start else 1]


@contextmanager
def scratch_directory(is_kept: bool) -> Iterator[Path]:
    with nullcontext(tempfile.mkdtemp()) if is_kept else tempfile.TemporaryDirectory() as name:
        if is_kept:
            print(f"working in {name}", file=sys.stderr)
        yield Path(name).resolve()


def localised_copy(folder: Path, top: Path, provider: str) -> Repository:
    shutil.copytree(folder, top, symlinks=True, ignore=shutil.ignore_patterns(".git", ".terraform"))
    subprocess.run(["chmod", "-R", "u+w", top], check=True)
    for module in Repository(top, provider).modules.values():
        module.localise()
    return Repository(top, provider)


def _unfixed_copy(folder: Path, scratch: Path, trial: Trial) -> tuple[Repository, list[Module]]:
    """The copy, and the modules in it that count."""
    top = scratch / "before" / folder.name
    whole = scratch / "whole" / folder.name if trial.is_apart else top
    repository = localised_copy(folder, whole, trial.provider)
    if not trial.is_apart:
        return repository, repository.own_modules()
    top.mkdir(parents=True)
    users = filter(Module.uses_provider, repository.own_modules())
    places = [module.copy_apart(top / str(number), trial.start) for number, module in enumerate(users)]
    repository = Repository(top, trial.provider)
    return repository, [repository.modules[place] for place in places]


def _fixed_copy(before: Repository, scratch: Path, trial: Trial) -> Repository:
    top = shutil.copytree(before.top, scratch / "after" / before.top.name, symlinks=True)
    # With status 2, some module could not be read, and the others are still fixed.
    ran = subprocess.run(trial.command, cwd=top, capture_output=True, text=True, check=False)
    if before.modules and not ran.stdout:
        raise CheckError(f"tfmod failed in {top.name}:\n{ran.stderr}")
    return Repository(top, trial.provider)


def check(folder: Path, trial: Trial, validator: Validator) -> bool:
    before, own = _unfixed_copy(folder, validator.scratch, trial)
    after = _fixed_copy(before, validator.scratch, trial)
    old = {module: was for module in after.modules.values() if (was := before.counterpart(module))}
    changed = {module for module, was in old.items() if module.files != was.files}
    edited = {module for module in changed if module.code != old[module].code}
    affected = [module for module, was in old.items() if was in own and changed.intersection(module.tree)]
    random.Random(0).shuffle(affected)
    # Where only the constraint that `--apart` wrote has changed, there is less to go wrong.
    tried = sorted(affected, key=lambda module: edited.isdisjoint(module.tree))[: trial.most]
    for module in {part for top in tried for part in top.tree}:
        module.prepare(old[module])
        old[module].prepare(module)

    valid: list[Module] = []
    for major in trial.majors:
        untried = [module for module in tried if module not in valid and major in trial.allowed_before(old[module])]
        errors = validator.errors((old[module] for module in untried), major)
        valid += [module for module in untried if old[module] not in errors]

    selected: dict[int | None, list[Module]] = defaultdict(list)
    for module in valid:
        selected[max(trial.allowed(module), default=None)].append(module)
    broken = dict.fromkeys(selected.pop(None, []), "its constraints allow no installed version")
    for major in trial.majors:
        # In a batch, a shared module's error is laid at the door of all its callers.
        for suspect in validator.errors(selected[major], major):
            broken |= validator.errors([suspect], major)

    counts = (len(own), len(affected), len(tried), len(valid), len(valid) - len(broken))
    print(f"| {folder.name} | {' | '.join(map(str, counts))} |", flush=True)
    for module, error in broken.items():
        print(f"{module.directory.relative_to(after.top.parent)}: {error}", file=sys.stderr)
    return not broken


def _trial(options: argparse.Namespace) -> Trial:
    if bool(options.command) != bool(options.provider):
        raise CheckError("`--command` and `--provider` go together")
    scopes = [(options.provider, set[int]())] if options.command else map(scope_of, options.packs)
    providers, crossings = zip(*scopes, strict=True)
    if len(set(providers)) > 1:
        raise CheckError("the packs are for several providers; run it once for each")
    crossed: set[int] = set().union(*crossings)
    start = min(crossed, default=None)
    majors = sorted((one for one in installed_majors(providers[0]) | crossed if one >= (start or 0)), reverse=True)
    words = options.command or ["apply", *(f"--codemod={pack}" for pack in options.packs)]
    command = [options.tfmod.resolve(), *words, "--format=json"]
    command += ["--unsafe"] if options.unsafe else []
    return Trial(command, providers[0], start, majors, options.apart, options.sample)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER", help="a repository, which is only read")
    edit = parser.add_mutually_exclusive_group(required=True)
    edit.add_argument("-c", dest="packs", action="append", metavar="PACK", help="of one provider")
    edit.add_argument("--command", type=shlex.split, help="tfmod's arguments, quoted as for a shell")
    parser.add_argument("--provider", help="the one that judges a `--command`")
    parser.add_argument("--tfmod", type=Path, default=TFMOD, help="the binary to run")
    parser.add_argument("--apart", action="store_true", help="fix each module without its callers, which may hold it")
    parser.add_argument("--unsafe", action="store_true", help="apply the unsafe fixes too")
    parser.add_argument("--sample", type=int, metavar="N", help="try at most this many modules of each repository")
    parser.add_argument("--keep", action="store_true", help="keep the working directories")
    options = parser.parse_args()
    trial = _trial(options)

    with scratch_directory(options.keep) as scratch, clouds.mock(scratch) as cloud:
        print("| Repository | Modules | Changed | Tried | Valid before | Valid after |\n|---|---|---|---|---|---|")
        validator = Validator(trial.provider, scratch, cloud)
        return all([check(folder.resolve(), trial, validator) for folder in options.folders])


if __name__ == "__main__":
    try:
        sys.exit(0 if main() else 1)
    except (CheckError, OSError) as error:
        sys.exit(f"error: {error}")
