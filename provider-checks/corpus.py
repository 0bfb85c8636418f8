#!/usr/bin/env python3
"""Checks that each module which validated before the packs' safe fixes validates after them.

A module is tried if it, or a local module that it loads, was changed. Each side is validated on the newest major
version that the constraints of its tree allow; before the fixes, an older one that they allow will do as well.
"""

import argparse
import math
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from pathlib import Path

import clouds
from modules import STAND_IN, Module, Repository
from packs import upgrade_of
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


def _installed_majors(provider: str) -> set[int]:
    return {int(path.name.split("-")[-1].split(".")[0]) for path in TOOLS.glob(f"{provider}-*") if path.is_dir()}


def _copies(folder: Path, scratch: Path, command: Sequence[str | Path], provider: str) -> tuple[Repository, Repository]:
    """The repository as it is, and with the fixes."""
    before, after = (scratch / side / folder.name for side in ("before", "after"))
    shutil.copytree(folder, before, symlinks=True, ignore=shutil.ignore_patterns(".git", ".terraform"))
    subprocess.run(["chmod", "-R", "u+w", before], check=True)
    for module in Repository(before, provider).modules.values():
        module.localise()
    shutil.copytree(before, after, symlinks=True)
    # With status 2, some module could not be read, and the others are still fixed.
    ran = subprocess.run(command, cwd=after, capture_output=True, text=True, check=False)
    if not ran.stdout:
        raise CheckError(f"tfmod failed in {folder}:\n{ran.stderr}")
    return Repository(before, provider), Repository(after, provider)


def check(before: Repository, after: Repository, majors: list[int], validator: Validator, most: int | None) -> bool:
    """`majors` are the versions that can be tried, the newest first."""
    old = {module: was for module in after.modules.values() if (was := before.counterpart(module))}
    changed = {module for module, was in old.items() if module.files != was.files}
    own = [module for module in old if not module.directory.name.startswith(STAND_IN)]
    affected = [module for module in own if changed.intersection(module.tree)]
    tried = affected[:: math.ceil(len(affected) / most)] if most and affected else affected
    for module in {part for top in tried for part in top.tree}:
        module.prepare(old[module])
        old[module].prepare(module)

    valid: list[Module] = []
    for major in majors:
        untried = [module for module in tried if module not in valid and old[module].allows(major)]
        errors = validator.errors((old[module] for module in untried), major)
        valid += [module for module in untried if old[module] not in errors]

    selected: dict[int | None, list[Module]] = defaultdict(list)
    for module in valid:
        selected[next(filter(module.allows, majors), None)].append(module)
    broken = dict.fromkeys(selected.pop(None, []), "its constraints allow no installed version")
    for major in majors:
        # In a batch, a shared module's error is laid at the door of all its callers.
        for suspect in validator.errors(selected[major], major):
            broken |= validator.errors([suspect], major)

    counts = (len(own), len(affected), len(valid), len(valid) - len(broken))
    print(f"| {after.top.name} | {' | '.join(map(str, counts))} |", flush=True)
    for module, error in broken.items():
        print(f"{module.directory.relative_to(after.top.parent)}: {error}", file=sys.stderr)
    return not broken


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER", help="a repository, which is only read")
    parser.add_argument("-c", dest="packs", action="append", required=True, metavar="PACK", help="of one provider")
    parser.add_argument("--tfmod", type=Path, default=TFMOD, help="the binary to run")
    parser.add_argument("--sample", type=int, metavar="N", help="try at most this many modules of each repository")
    parser.add_argument("--keep", action="store_true", help="keep the working directories")
    options = parser.parse_args()
    providers, starts, ends = zip(*map(upgrade_of, options.packs), strict=True)
    if len(set(providers)) > 1:
        raise CheckError("the packs are for several providers; run it once for each")
    provider = providers[0]
    majors = sorted((major for major in _installed_majors(provider) | set(ends) if major >= min(starts)), reverse=True)
    command = [options.tfmod.resolve(), "apply", "--format=json", *(f"--codemod={pack}" for pack in options.packs)]

    directory = nullcontext(tempfile.mkdtemp()) if options.keep else tempfile.TemporaryDirectory()
    with directory as name, clouds.mock(scratch := Path(name).resolve()) as cloud:
        if options.keep:
            print(f"working in {scratch}", file=sys.stderr)
        print("| Repository | Modules | Changed | Valid before | Valid after |\n|---|---|---|---|---|")
        validator = Validator(provider, scratch, cloud)
        copies = (_copies(folder.resolve(), scratch, command, provider) for folder in options.folders)
        return all([check(before, after, majors, validator, options.sample) for before, after in copies])


if __name__ == "__main__":
    try:
        sys.exit(0 if main() else 1)
    except (CheckError, OSError) as error:
        sys.exit(f"error: {error}")
