"""Lists a pack's safe steps, and finds out which of them a run takes.

tfmod's output does not name steps, but it does give what each unsafe step of a fix costs. So a copy of the packs is
made in which each safe step is unsafe, with a number for its cost.
"""

import json
import re
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from tools import REPOSITORY, CheckError, Json

CODEMODS = REPOSITORY / "codemods"
# The files are laid out as `terraform fmt` does it, so a block's depth shows in its indentation.
HEADER = re.compile(r'(?P<indent> *)(?P<kind>\w+)(?P<labels>( "[^"]*")*) \{(?P<inline>.*\})?')
TAG = re.compile(r"<step (\d+)>")
UPGRADE = re.compile(r'upgrade "(\w+)" \{\s*from *= (\d+)\s*to *= (\d+)')
SELECTORS = ("resource", "data", "provider", "module")


@dataclass
class Step:
    """One verb on one path, as it is written."""

    place: str
    text: str
    # The provider's file that a `# source:` comment above it, or above what holds it, names.
    source: str | None
    inner: list[int] = field(default_factory=list)


@dataclass(frozen=True, order=True)
class Use:
    """A step, for one of the types that its selector names."""

    step: int
    kind: str
    label: str


class Tagger:
    def __init__(self) -> None:
        self.steps: list[Step] = []

    def tagged(self, file: str, lines: Sequence[tuple[int, str]], holder: str, source: str | None) -> Iterator[str]:
        """`lines` are numbered, and are the body of a block of the kind `holder`."""
        position, named = 0, None
        while position < len(lines):
            number, line = lines[position]
            header = HEADER.fullmatch(line)
            if not header:
                comment = re.match(r" *#( source: (\S+\.go))?", line)
                named = comment and (comment[2] or named)
                position += 1
                yield line
                continue
            if header["inline"]:
                body = [(number, f"{header['indent']}  {header['inline'][:-1].strip()}")]
            else:
                end = next(at for at in range(position, len(lines)) if lines[at][1] == f"{header['indent']}}}")
                body, position = list(lines[position + 1 : end]), end
            yield from self._block(f"{file}:{number}", header, body, holder, named or source)
            position, named = position + 1, None

    def _block(
        self, place: str, header: re.Match[str], body: list[tuple[int, str]], holder: str, source: str | None
    ) -> Iterator[str]:
        indent, kind, file = header["indent"], header["kind"], place.partition(":")[0]

        def has(argument: str) -> bool:
            return any(re.match(rf"{indent}  {argument} *=", line) for _, line in body)

        is_step = holder in (*SELECTORS, "extract") and kind not in ("report", "exclusive")
        if not is_step or has("unsafe") or (kind == "remove" and not has("when")):
            inside = self.tagged(file, body, kind if holder in ("", "codemod") else "other", source)
            yield from (f"{indent}{kind}{header['labels']} {{", *inside, f"{indent}}}")
            return
        # Several paths repeat a step, except that an `extract` moves them together.
        paths = re.findall(r' "[^"]*"', header["labels"])
        for labels in paths if paths and kind != "extract" else [header["labels"]]:
            tag, step = len(self.steps), Step(place, kind + labels, source)
            self.steps.append(step)
            yield from (f"{indent}{kind}{labels} {{", f'{indent}  unsafe = "<step {tag}>"')
            yield from self.tagged(file, body, kind, source)
            yield f"{indent}}}"
            step.inner = list(range(tag + 1, len(self.steps)))


def upgrade_of(pack: str, codemods: Path = CODEMODS) -> tuple[str, int, int]:
    """The provider, and the major versions that the pack goes from and to."""
    upgrade = UPGRADE.search((codemods / f"{pack}.hcl").read_text())
    if not upgrade:
        raise CheckError(f"{pack} has no `upgrade` block")
    return upgrade[1], int(upgrade[2]), int(upgrade[3])


def scope_of(pack: str) -> tuple[str, set[int]]:
    """The provider whose types the pack edits, and the major versions that it goes between, if it is an upgrade."""
    text = (CODEMODS / f"{pack}.hcl").read_text()
    if upgrade := UPGRADE.search(text):
        return upgrade[1], {int(upgrade[2]), int(upgrade[3])}
    providers = set(re.findall(r'^  (?:resource|data) "([a-z]+)_', text, re.MULTILINE))
    if len(providers) != 1:
        raise CheckError(f"{pack} is not for the types of one provider")
    return providers.pop(), set()


class Pack:
    def __init__(self, name: str, tfmod: Path, scratch: Path, codemods: Path = CODEMODS) -> None:
        self.name, self.tfmod = name, tfmod
        self.file, self.tagged_file = scratch / "plain" / f"{name}.hcl", scratch / "tagged" / f"{name}.hcl"
        tagger = Tagger()
        for file in sorted(codemods.rglob("*.hcl")):
            path = file.relative_to(codemods)
            # A pack that is included by name would come from the binary.
            top = "../" * (len(path.parts) - 1) or "./"
            plain = re.sub(r'include "([\w-]+)"', rf'include "{top}\1.hcl"', file.read_text()).splitlines()
            tagged = tagger.tagged(f"codemods/{path}", list(enumerate(plain, 1)), "", None)
            for copy, lines in ((scratch / "plain" / path, plain), (scratch / "tagged" / path, list(tagged))):
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_text("\n".join([*lines, ""]))
        self.provider, self.old, self.new = upgrade_of(name, codemods)
        self.steps = tagger.steps
        self.safe = set(self._listed())

    def _run(self, *arguments: str, directory: Path = REPOSITORY) -> str:
        ran = subprocess.run([self.tfmod, *arguments], cwd=directory, capture_output=True, text=True, check=False)
        if ran.returncode not in (0, 1):
            raise CheckError(f"tfmod {' '.join(arguments)} failed:\n{ran.stderr}")
        return ran.stdout

    def _listed(self) -> Iterator[Use]:
        kind, labels = "", [""]
        for line in self._run("explain", str(self.tagged_file)).splitlines():
            if line.startswith(tuple(f"{selector} " for selector in SELECTORS)):
                kind, *labels = line.removesuffix(" (as one change)").replace(",", "").split()
            elif tag := TAG.search(line):
                steps = [int(tag[1]), *self.steps[int(tag[1])].inner]
                yield from (Use(step, kind, label) for step in steps for label in labels)
            elif kind and re.match(r"  (?!report|remove|\()", line) and "[unsafe: " not in line:
                raise CheckError(f"this step of {self.name} was not found in codemods/; run `terraform fmt`:\n{line}")

    def apply(self, directory: Path, options: Sequence[str]) -> set[Use]:
        """Applies the fixes, and gives the safe steps that were taken."""

        def findings(file: Path, *more: str) -> list[Json]:
            printed = self._run("apply", "-c", str(file), "--format", "json", *more, directory=directory)
            return list(json.loads(printed)["findings"])

        tagged = findings(self.tagged_file, "--dry-run", *options, *([] if "--unsafe" in options else ["--unsafe"]))
        unfixed = [found for found in findings(self.file, *options) if not found["fixed"]]
        if any(found["level"] != "manual" for found in unfixed):
            causes = [found for found in unfixed if found["level"] != "safe"] or unfixed
            lines = [f"{found['level']}: {found['subject']}: {found['message']}" for found in causes]
            raise CheckError("\n  ".join(["some fixes were not applied, because of these findings:", *lines]))

        def is_about(use: Use, address: str) -> bool:
            parts = address.split(".")
            return use.kind == "module" or fnmatchcase(parts[use.kind != "resource"], use.label)

        taken = {(int(tag), one["subject"]) for one in tagged if one["fixed"] for tag in TAG.findall(one["cost"] or "")}
        return {use for use in self.safe for tag, address in taken if tag == use.step and is_about(use, address)}

    def describe(self, use: Use) -> str:
        return f"{self.steps[use.step].place}: {use.kind} {use.label}: {self.steps[use.step].text}"
