#!/usr/bin/env python3
"""Checks that each safe step of an upgrade pack is held by a plan, or by the provider's source."""

import argparse
import os
import sys
import tempfile
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path

import cases
from packs import CODEMODS, Pack, Use
from tools import REPOSITORY, TFMOD, CheckError

Outcome = Future[tuple[set[Use], list[str]]]


def cases_of(pack: str) -> list[Path]:
    return sorted((REPOSITORY / "testdata" / pack).glob("plans*/"))


def report(pack: Pack, outcomes: dict[Path, Outcome], *, is_whole: bool) -> bool:
    """Prints what is wrong and the counts, and says whether the pack passes."""
    by_plan: set[Use] = set()
    passes = True
    for case, outcome in outcomes.items():
        try:
            taken, changes = outcome.result()
        except CheckError as error:
            taken, changes = set(), [str(error)]
        if changes:
            print(f"{os.path.relpath(case)} fails:", *changes, sep="\n  ")
            passes = False
        else:
            by_plan |= taken
    by_source = {use for use in pack.safe - by_plan if pack.steps[use.step].source}
    unheld = sorted(pack.safe - by_plan - by_source)
    # After a failure, the list would mostly be the steps of that case.
    for use in unheld if is_whole and passes else ():
        print(f"not held: {pack.describe(use)}")
    counts = f"{len(by_plan)} held by a plan / {len(by_source)} by source / {len(pack.safe)} safe steps"
    print(f"{pack.name}: {counts}", flush=True)
    return passes and not (is_whole and unheld)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "packs", nargs="*", metavar="PACK", help="default: each upgrade pack that has cases or names a source"
    )
    parser.add_argument("--tfmod", type=Path, default=TFMOD, help="the binary to run")
    parser.add_argument("--case", default="", metavar="TEXT", help="run only the cases with this in their name")
    parser.add_argument("--list", action="store_true", help="list the safe steps, and plan nothing")
    parser.add_argument("--keep", action="store_true", help="keep the working directories")
    options = parser.parse_args()
    held = (file for file in sorted(CODEMODS.glob("*.hcl")) if cases_of(file.stem) or "# source:" in file.read_text())
    names = options.packs or [file.stem for file in held if '  upgrade "' in file.read_text()]

    directory = nullcontext(tempfile.mkdtemp()) if options.keep else tempfile.TemporaryDirectory()
    with directory as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        if options.keep:
            print(f"working in {scratch}")
        packs = [Pack(name, options.tfmod.resolve(), Path(scratch, name, "codemods")) for name in names]
        if options.list:
            print(*(pack.describe(use) for pack in packs for use in sorted(pack.safe)), sep="\n")
            return True
        outcomes = {
            pack: {
                case: pool.submit(cases.check, pack, case, Path(scratch, pack.name, case.name))
                for case in cases_of(pack.name)
                if options.case in case.name
            }
            for pack in packs
        }
        if options.case and not any(outcomes.values()):
            raise CheckError(f"no case has `{options.case}` in its name")
        verdicts = [report(pack, outcomes[pack], is_whole=not options.case) for pack in packs]
        return all(verdicts)


if __name__ == "__main__":
    try:
        sys.exit(0 if main() else 1)
    except (CheckError, OSError) as error:
        sys.exit(f"error: {error}")
