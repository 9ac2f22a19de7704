"""Evens out the channels that each matrix reads (SmoothQuant, Xiao and others 2023).

An 8-bit product scales a piece's input by its largest number, and a few of BERT's channels are far larger than the
rest. Shrinking those, and enlarging their weights, changes nothing in 32 bits and loses much less in 8.
"""

import functools
from collections.abc import Sequence

import torch
from network import Reader
from pieces import batch_of
from torch import Tensor, nn

MOVED_TO_WEIGHTS = 0.72


def shrinks_of(reader: Reader, texts: Sequence[Sequence[int]]) -> dict[str, Tensor]:
    """For each module that gains by it, the factors of its inputs."""
    modules = {name: one for name, one in reader.named_modules() if name.endswith(("project", "widen", "narrow"))}
    peaks: dict[str, list[Tensor]] = {name: [] for name in modules}

    def note(name: str, _: nn.Module, inputs: tuple[Tensor]) -> None:
        peaks[name].append(inputs[0].abs().amax(0))

    hooks = [module.register_forward_pre_hook(functools.partial(note, name)) for name, module in modules.items()]
    for batch in (batch_of([text]) for text in texts):
        reader(batch.ids, batch.mask)
    for hook in hooks:
        hook.remove()
    return {
        name: module.get_parameter("weight").abs().amax(0) ** (1 - MOVED_TO_WEIGHTS)
        / torch.stack(peaks[name]).mean(0).clamp(min=1e-3) ** MOVED_TO_WEIGHTS
        for name, module in modules.items()
    }
