"""The build backend: scikit-build-core, inside the environment that ./run provides."""

import os
import subprocess
from pathlib import Path

from scikit_build_core.build import (
    build_sdist,
    build_wheel,
    get_requires_for_build_sdist,
    get_requires_for_build_wheel,
    prepare_metadata_for_build_wheel,
)

__all__ = [
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
    "prepare_metadata_for_build_wheel",
]

# pip's PYTHONPATH is meant for its own interpreter, and would mislead the environment's.
os.environ.pop("PYTHONPATH", None)
variables = subprocess.check_output([Path(__file__).parents[1] / "run", "exec", "env", "-0"], text=True)
os.environ.update(variable.partition("=")[::2] for variable in variables.split("\0") if variable)
