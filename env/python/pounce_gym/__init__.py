"""The games of Pounce as environments and states, and its agents and learners. Importing it registers `Pounce-v0`."""

import gymnasium

from ._aec import PounceAECEnv, aec
from ._agent import Agent
from ._errors import IllegalActionError, PounceError, ProgramError, SpecError
from ._evaluate import Result, evaluate
from ._serve import serve
from ._single import PounceEnv
from ._state import State
from ._train import train
from ._vector import PounceVectorEnv

__all__ = [
    "Agent",
    "IllegalActionError",
    "PounceAECEnv",
    "PounceEnv",
    "PounceError",
    "PounceVectorEnv",
    "ProgramError",
    "Result",
    "SpecError",
    "State",
    "aec",
    "evaluate",
    "serve",
    "train",
]

gymnasium.register("Pounce-v0", entry_point="pounce_gym:PounceEnv", vector_entry_point="pounce_gym:PounceVectorEnv")
