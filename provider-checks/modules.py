"""Reads others' modules, and makes them fit to be validated offline, with one provider, as children of one root.

It goes by the layout of `terraform fmt`. A module that it misreads fails to validate before a change as well as after.
"""

import os
import re
import shutil
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

HEADER = re.compile(r'(?P<kind>\w+)\s*(?:"?(?P<first>[\w-]+)"?\s*)?(?:"?(?P<second>[\w-]+)"?\s*)?\{')
# Validation takes it for a value of any type.
UNKNOWN = "jsondecode(timestamp())"
STAND_IN = "stand-in-"
# An override, since a module may have only one `required_providers` block.
PIN = "pin_override.tf"
PROVIDERS = r"providers\s*=\s*\{[^}]*\}"
META_ARGUMENTS = {"source", "count", "for_each", "depends_on"}


def _pieces(text: str) -> Iterator[str]:
    """Each top-level block, and each line between them."""
    piece, heredoc = "", None
    for line in text.splitlines(keepends=True):
        piece += line
        if heredoc:
            heredoc = None if line.strip() == heredoc else heredoc
        elif opening := re.search(r"<<-?(\w+)\s*$", line):
            heredoc = opening[1]
        elif line.startswith("}") or (piece == line and (not HEADER.match(line) or line.rstrip().endswith("}"))):
            yield piece
            piece = ""
    yield piece


def _source(call: str) -> str:
    return found[1] if (found := re.search(r'^\s*source\s*=\s*"([^"]*)"', call, re.MULTILINE)) else ""


def _provider_of(header: re.Match[str]) -> str:
    return re.split("[_-]", header["first"] or "")[0]


def _without(arguments: str, block: str) -> str:
    """The block without those of its own arguments that match. Lines keep their numbers."""
    return re.sub(rf"^  ({arguments})", lambda found: "\n" * found[0].count("\n"), block, flags=re.MULTILINE)


def _allows_major(constraint: str, major: int) -> bool:
    """Whether some version that starts with `major` meets the constraint."""
    lowest, end = (major, 0, 0), (major + 1, 0, 0)
    for operator, written in re.findall(r"([<>=!~]*)\s*v?(\d+(?:\.\d+)*)", constraint):
        numbers = [int(number) for number in written.split(".")]
        first, second, third = [*numbers, 0, 0][:3]
        version, following = (first, second, third), (first, second, third + 1)
        reach = (first, second + 1, 0) if len(numbers) > 2 else (first + 1, 0, 0)
        ranges = {
            "~>": (version, reach),
            ">=": (version, end),
            ">": (following, end),
            "<=": (lowest, following),
            "<": (lowest, version),
            "!=": (lowest, end),
        }
        start, stop = ranges.get(operator, (version, following))
        lowest, end = max(lowest, start), min(end, stop)
    return lowest < end


class Module:
    def __init__(self, directory: Path, repository: "Repository") -> None:
        self.directory, self.repository = directory, repository
        files = sorted(path for path in directory.glob("*.tf") if path.is_file())
        self.files = {path.name: path.read_text(encoding="utf-8-sig", errors="replace") for path in files}

    def blocks(self, *kinds: str) -> Iterator[tuple[re.Match[str], str]]:
        for piece in (piece for text in self.files.values() for piece in _pieces(text)):
            if (header := HEADER.match(piece)) and header["kind"] in kinds:
                yield header, piece

    def _callee(self, call: str) -> "Module | None":
        is_local = _source(call).startswith(".")
        return self.repository.modules.get((self.directory / _source(call)).resolve()) if is_local else None

    @cached_property
    def children(self) -> dict[str, "Module"]:
        """The local modules that it calls, by the call's name."""
        return {header["first"]: callee for header, call in self.blocks("module") if (callee := self._callee(call))}

    @cached_property
    def tree(self) -> list["Module"]:
        """It, and every local module that it loads."""
        tree = [self]
        for module in tree:
            tree.extend(callee for callee in dict.fromkeys(module.children.values()) if callee not in tree)
        return tree

    @cached_property
    def _constraint(self) -> str:
        entry = rf'\b{self.repository.provider}(?:-beta)?\s*=\s*(?:\{{[^}}]*?version\s*=\s*)?"([^"]*)"'
        written = [found for _, block in self.blocks("terraform") for found in re.findall(entry, block)]
        for header, block in self.blocks("provider"):
            if self.is_known(header):
                written += re.findall(r'^  version\s*=\s*"([^"]*)"', block, re.MULTILINE)
        return ",".join(written)

    def allows(self, major: int) -> bool:
        return _allows_major(",".join(module._constraint for module in self.tree), major)

    def is_known(self, header: re.Match[str]) -> bool:
        return _provider_of(header) in (self.repository.provider, "terraform")

    def uses_provider(self) -> bool:
        headers = (header for module in self.tree for header, _ in module.blocks("resource", "data", "provider"))
        return any(_provider_of(header) == self.repository.provider for header in headers)

    @property
    def code(self) -> dict[str, str]:
        """The files that its authors wrote."""
        return {name: text for name, text in self.files.items() if name != PIN}

    def copy_apart(self, top: Path, major: int | None) -> Path:
        """Copies its tree to `top`, and gives its own place there. If only callers chose a version, it gets `major`."""
        directories = {module.directory for module in self.tree}

        def other_code(directory: str, names: list[str]) -> list[str]:
            return [] if Path(directory) in directories else [name for name in names if name.endswith(".tf")]

        for directory in directories:
            if directories.isdisjoint(directory.parents):
                copy = top / directory.relative_to(self.repository.top)
                shutil.copytree(directory, copy, ignore=other_code, ignore_dangling_symlinks=True)
        place, name = top / self.directory.relative_to(self.repository.top), self.repository.provider
        if major and not any(module._constraint for module in self.tree):
            entry = f'{name} = {{ source = "hashicorp/{name}", version = "~> {major}.0" }}'
            (place / PIN).write_text(f"terraform {{\n  required_providers {{\n    {entry}\n  }}\n}}\n")
        return place

    def _write(self, name: str, text: str) -> None:
        if text != self.files[name]:
            # It may be a link to another module's file.
            (self.directory / name).unlink()
            (self.directory / name).write_text(text)

    def localise(self) -> None:
        """Gives each remote module a stand-in. One that is not installed would hold every fix in the tree."""
        for name, text in self.files.items():
            self._write(name, "".join(map(self._with_stand_in, _pieces(text))))

    def prepare(self, other: "Module | None") -> None:
        """Rewrites its files. `other` is the same module on the other side of the change."""
        others = (header for header, _ in self.blocks("resource", "data", "ephemeral") if not self.is_known(header))
        prefixes = {"resource": "", "data": "data.", "ephemeral": "ephemeral."}
        gone = [re.escape(f"{prefixes[one['kind']]}{one['first']}.{one['second']}") for one in others]
        unchanged = {block for _, block in other.blocks("provider")} if other else set()
        for name, text in self.files.items():
            text = "".join(self._prepared(piece, unchanged) for piece in _pieces(text))
            text = re.sub(rf"(?<![\w.-])({'|'.join(gone)})(?![\w-])", "local.out_of_sight", text) if gone else text
            self._write(name, text)
        (self.directory / "out_of_sight.tf").write_text(f"locals {{\n  out_of_sight = {UNKNOWN}\n}}\n")

    def _prepared(self, piece: str, unchanged: set[str]) -> str:
        header = HEADER.match(piece)
        kind = header["kind"] if header else ""
        if not header or kind in ("variable", "output", "locals"):
            return piece
        is_foreign = kind in ("resource", "data", "ephemeral", "provider") and not self.is_known(header)
        # Each provider block starts a process, so only those that changed are kept.
        if kind == "terraform" or is_foreign or piece in unchanged or header["first"] == "google-beta":
            return "\n" * piece.count("\n")
        return _without(r"version\s*=.*" if kind == "provider" else rf"{PROVIDERS}|provider\s*=.*", piece)

    def _with_stand_in(self, call: str) -> str:
        """A remote call becomes one to a module that takes its arguments and has the outputs that are read from it."""
        header = HEADER.match(call)
        if not header or header["kind"] != "module" or self._callee(call):
            return call
        name, call = header["first"], _without(rf"{PROVIDERS}|version\s*=.*", call)
        arguments = set(re.findall(r"^  ([\w-]+)\s*=", call, re.MULTILINE)) - META_ARGUMENTS
        read = rf"module\.{name}(?:\[[^\]]*\]|\.\*|\.\d+)?\.([A-Za-z_][\w-]*)"
        outputs = {output for text in self.files.values() for output in re.findall(read, text)}
        stand_in = self.directory / f"{STAND_IN}{name}"
        stand_in.mkdir(exist_ok=True)
        variables = [f'variable "{argument}" {{}}\n' for argument in arguments]
        values = [f'output "{output}" {{ value = {UNKNOWN} }}\n' for output in outputs]
        (stand_in / "main.tf").write_text("".join(variables + values))
        return call.replace(f'"{_source(call)}"', f'"./{stand_in.name}"', 1)

    def call_from(self, root: Path, name: str) -> str:
        variables = dict.fromkeys(header["first"] for header, _ in self.blocks("variable"))
        arguments = "".join(f"  {variable} = {UNKNOWN}\n" for variable in variables)
        return f'module "{name}" {{\n  source = "{os.path.relpath(self.directory, root)}"\n{arguments}}}\n'


class Repository:
    def __init__(self, top: Path, provider: str) -> None:
        self.top, self.provider = top, provider
        directories = sorted({path.parent for path in top.rglob("*.tf") if ".terraform" not in path.parts})
        self.modules = {directory: Module(directory, self) for directory in directories}

    def own_modules(self) -> list[Module]:
        return [module for module in self.modules.values() if not module.directory.name.startswith(STAND_IN)]

    def counterpart(self, module: Module) -> Module | None:
        return self.modules.get(self.top / module.directory.relative_to(module.repository.top))
