"""Writes a fitted network with 8-bit weights, laid out as src/learn/kernels.hpp multiplies them."""

from pathlib import Path

import torch
from labels import SIZES, VERDICTS
from network import Reader, SmallReader
from pieces import MOST_PIECES
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn import functional

Shifts = dict[str, dict[str, float]]  # for each kind of product, what is added to the logit of each kind of thread

PANEL, QUAD = 64, 4
TOP_WEIGHT = 64  # two products with a level of 255 must fit in 16 bits
TOP_WORD = 127


def rounded(rows: Tensor, top: int) -> tuple[Tensor, Tensor]:
    """The levels, and what one level of each row stands for."""
    step = rows.abs().amax(1).clamp(min=1e-12) / top
    return (rows / step[:, None]).round().to(torch.int8), step


def linear_tensors(weight: Tensor, bias: Tensor, shrink: Tensor | None = None) -> dict[str, Tensor]:
    inputs, padding = weight.shape[1], -len(weight) % PANEL
    shrink = torch.ones(inputs) if shrink is None else shrink
    levels, step = rounded(functional.pad(weight / shrink, (0, 0, 0, padding)), TOP_WEIGHT)
    return {
        "weights": levels.reshape(-1, PANEL, inputs // QUAD, QUAD).transpose(1, 2),
        "shrink": shrink,
        "step": step,
        "weight_sum": levels.sum(1) * step,
        "bias": functional.pad(bias, (0, padding)),
    }


def module_tensors(module: nn.Module, shrink: Tensor | None) -> dict[str, Tensor]:
    own = module.state_dict()
    if isinstance(module, nn.Conv1d):
        # One product gives the three taps side by side.
        bias = functional.pad(own["bias"], 2 * [module.out_channels])
        return linear_tensors(own["weight"].permute(2, 0, 1).flatten(0, 1), bias, shrink)
    if isinstance(module, nn.Linear):
        return linear_tensors(own["weight"], own["bias"], shrink)
    return own if isinstance(module, nn.LayerNorm) else {}


def shift_table(shifts: Shifts) -> Tensor:
    rows = [[shifts[product].get(kind, 0.0) for kind in VERDICTS["kind"]] for product in VERDICTS["product"]]
    return functional.pad(torch.tensor(rows), (0, sum(SIZES[1:])))


def export(reader: Reader | SmallReader, shrinks: dict[str, Tensor], shifts: Shifts, file: Path) -> None:
    """`shrinks` are the factors for the inputs of some of the modules."""
    parts = {
        name: module_tensors(module, shrinks.get(name))
        for name, module in reader.named_modules()
        if not name.startswith(("shorten", "meaning"))
    }
    if isinstance(reader, Reader):
        words = reader.words.weight.data
        # Its ones would leave the other weights too few levels.
        change = reader.meaning.weight - torch.eye(words.shape[1])
        parts["meaning_change"] = linear_tensors(change, torch.zeros(len(change)))
    else:
        words = reader.shorten(reader.known_words)
    parts["words"] = dict(zip(("levels", "step"), rounded(words, TOP_WORD), strict=True))
    tensors = {f"{name}.{key}": tensor for name, part in parts.items() for key, tensor in part.items()}
    tensors |= {"positions": reader.positions[:MOST_PIECES], "shifts": shift_table(shifts)}
    save_file({name: tensor.contiguous() for name, tensor in tensors.items()}, file)
