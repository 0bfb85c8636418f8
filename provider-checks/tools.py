"""Where the repository is, and the programs that `.ci/install-tools` installs."""

import os
from pathlib import Path
from typing import Any

REPOSITORY = Path(__file__).resolve().parent.parent
TFMOD = REPOSITORY / os.environ.get("CARGO_TARGET_DIR", "target") / "debug/tfmod"
TOOLS = Path(os.environ.get("TFMOD_TOOLS", Path.home() / ".cache/tfmod/tools"))

# Whatever `json.loads` gives.
Json = Any


class CheckError(Exception):
    """A check could not be made. The message says why."""


def installed(path: str) -> Path:
    if not (TOOLS / path).exists():
        raise CheckError(f"{TOOLS / path} is missing; run .ci/install-tools")
    return TOOLS / path
