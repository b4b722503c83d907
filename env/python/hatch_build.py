"""Gives the package its version from git and, in `make dist`, puts one system's program in the wheel."""

import os
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The program links no C library, so one wheel serves every Linux. Go 1.26 needs macOS 12.
PLATFORMS = {
    "linux_amd64": "manylinux2014_x86_64.manylinux_2_17_x86_64.musllinux_1_1_x86_64",
    "linux_arm64": "manylinux2014_aarch64.manylinux_2_17_aarch64.musllinux_1_1_aarch64",
    "darwin_amd64": "macosx_12_0_x86_64",
    "darwin_arm64": "macosx_12_0_arm64",
    "windows_amd64": "win_amd64",
    "windows_arm64": "win_arm64",
}


def source_version() -> str:
    if version := os.environ.get("DIST_VERSION"):
        return version
    script = Path(__file__).parent / "../../.ci/version"
    try:
        return subprocess.run(["sh", script], check=True, capture_output=True, text=True).stdout.strip()
    except (OSError, subprocess.CalledProcessError):
        # This folder was copied out of the repository, or the system has no shell.
        return "0.0.0+unknown"


class ProgramHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if program := os.environ.get("DIST_PROGRAM"):
            build_data["shared_scripts"] = {program: Path(program).name}
            build_data["tag"] = "py3-none-" + PLATFORMS[os.environ["DIST_TARGET"]]
            build_data["pure_python"] = False
