"""Many 3x3 puzzles as one Gymnasium environment, whose rewards are exact."""

from typing import Any

import numpy as np
import slidebase
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

Boards = NDArray[np.uint8]
Flags = NDArray[np.bool_]
Info = dict[str, Any]


class SlidingPuzzles(VectorEnv[Boards, NDArray[np.int64], NDArray[Any]]):
    """An action is 0 to 3, for the blank's down, left, right and up.

    Its reward is the moves that it saves: 1 for a best one, -1 for any other legal one, and 0 for
    one that leaves the board. A puzzle that is solved starts anew at its next step.
    """

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, num_envs: int) -> None:
        self.solver = slidebase.Solver(size="3x3")
        self.num_envs = num_envs
        self.single_observation_space = spaces.Box(0, 8, (3, 3), np.uint8)
        self.single_action_space = spaces.Discrete(4)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Boards, Info]:
        super().reset(seed=seed)
        self.boards = self.shuffle(self.num_envs)
        self.left = self.distances(self.boards)
        return self.boards, {"action_mask": self.solver.action_masks(self.boards)}

    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[Boards, NDArray[np.float32], Flags, Flags, Info]:
        boards, masks = self.slide(self.boards, actions)
        was_solved = self.left == 0
        if was_solved.any():
            boards[was_solved] = self.shuffle(int(was_solved.sum()))
            masks[was_solved] = self.solver.action_masks(boards[was_solved])
        left = self.distances(boards)
        rewards = np.where(was_solved, 0, self.left - left).astype(np.float32)
        self.boards, self.left = boards, left
        return boards, rewards, left == 0, np.zeros(self.num_envs, bool), {"action_mask": masks}

    def shuffle(self, count: int) -> Boards:
        return self.solver.scramble_array(count, seed=int(self.np_random.integers(2**63)))

    def slide(self, boards: Boards, actions: NDArray[np.int64]) -> tuple[Boards, Flags]:
        step = self.solver.step(boards, actions)
        return step.boards, step.masks

    def distances(self, boards: Boards) -> NDArray[np.int16]:
        return self.solver.distances(boards)
