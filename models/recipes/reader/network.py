"""The two readers: a fine-tuned MiniLM for `best`, and a small convolutional network for `fast`, with like heads.

src/text/networks.cpp runs them in the program, and must change with them.
"""

from typing import NamedTuple

import torch
from labels import SIZES
from pieces import BASE, MOST_PIECES
from torch import Tensor, nn
from torch.nn import functional
from transformers import BertModel

FAULT_SIZE = 128
MARKS = 6  # a piece may start or end the subject, start or end the failure, name a feature, or bear on the fault
FEATURE, BEARING = 4, 5
FAR_BELOW = -1e4


class Output(NamedTuple):
    verdicts: Tensor  # the logits of all of labels.VERDICTS, side by side
    marks: Tensor
    fault: Tensor
    mean: Tensor  # of the states
    states: Tensor


class Heads(nn.Module):
    """A danger is often one clause of a long review, so the verdicts see the pieces that bear on the fault apart."""

    def __init__(self, width: int, digest: nn.Module | None = None) -> None:
        """`digest` works on the pooled states before the verdicts and the fault vector are drawn from them."""
        super().__init__()
        self.digest = digest or nn.Identity()
        self.marks = nn.Linear(width, MARKS)
        self.verdicts = nn.Linear(2 * width, sum(SIZES))
        self.fault = nn.Linear(2 * width, FAULT_SIZE)

    def forward(self, states: Tensor, mask: Tensor) -> Output:
        marks = self.marks(states).masked_fill(~mask[..., None], FAR_BELOW)
        mean = (states * mask[..., None]).sum(-2) / mask.sum(-1, keepdim=True)
        focus = (marks[..., BEARING].softmax(-1).unsqueeze(-2) @ states).squeeze(-2)
        both = self.digest(torch.cat([mean, focus], -1))
        return Output(self.verdicts(both), marks, self.fault(both), mean, states)


class Layer(nn.Module):
    """BERT's layer, on the pieces of a batch without their padding, which would nearly double the work."""

    HEADS = 12
    HEAD_SIZE = 32

    def __init__(self, bert: nn.Module) -> None:
        super().__init__()
        parts = [bert.get_submodule(f"attention.self.{name}") for name in ("query", "key", "value")]
        weight, bias = (torch.cat([part.get_parameter(name) for part in parts]) for name in ("weight", "bias"))
        self.project = nn.Linear(weight.shape[1], weight.shape[0])
        self.project.load_state_dict({"weight": weight, "bias": bias})
        self.mix, self.mixed_norm, self.widen, self.narrow, self.norm = (
            bert.get_submodule(name)
            for name in (
                "attention.output.dense",
                "attention.output.LayerNorm",
                "intermediate.dense",
                "output.dense",
                "output.LayerNorm",
            )
        )

    def attend(self, projected: Tensor) -> Tensor:
        """Of one text. On a processor this is twice as fast as PyTorch's fused attention."""
        query, key, value = projected.reshape(-1, 3 * self.HEADS, self.HEAD_SIZE).transpose(0, 1).split(self.HEADS)
        weights = (query @ key.transpose(1, 2) * self.HEAD_SIZE**-0.5).softmax(-1)
        return (weights @ value).transpose(0, 1).reshape(-1, self.HEADS * self.HEAD_SIZE)

    def forward(self, states: Tensor, lengths: list[int]) -> Tensor:
        projected = self.project(states)
        with torch.autocast("cpu", enabled=False):
            attended = torch.cat([self.attend(text) for text in projected.float().split(lengths)])
        states = self.mixed_norm(states + self.mix(attended))
        result: Tensor = self.norm(states + self.narrow(functional.gelu(self.widen(states))))
        return result


class Reader(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        bert = BertModel.from_pretrained(BASE)
        width = bert.config.hidden_size
        embeddings = bert.embeddings.requires_grad_(False)  # so that words which no example holds keep their place
        self.words, self.first_norm = embeddings.word_embeddings, embeddings.LayerNorm
        positions = embeddings.position_embeddings.weight + embeddings.token_type_embeddings.weight[0]
        self.positions = nn.Parameter(positions, requires_grad=False)
        self.layers = nn.ModuleList(Layer(layer) for layer in bert.encoder.layer)
        self.heads = Heads(width)
        self.meaning = nn.Linear(width, width, bias=False)
        nn.init.eye_(self.meaning.weight)

    def forward(self, ids: Tensor, mask: Tensor) -> Output:
        states = self.words(ids) + self.positions[: ids.shape[-1]]
        # The matrix library compiles a kernel for each shape, so a text of zeros rounds the length up.
        lengths = mask.sum(1).tolist()
        count = sum(lengths)
        lengths.append(64 - count % 64)
        states = functional.pad(states[mask], (0, 0, 0, lengths[-1]))
        states = self.first_norm(states)
        if torch.is_autocast_enabled("cpu"):
            states = states.bfloat16()
        for layer in self.layers:
            states = layer(states, lengths)
        with torch.autocast("cpu", enabled=False):
            states = torch.zeros(*mask.shape, states.shape[-1]).index_put((mask,), states[:count].float())
            output: Output = self.heads(states, mask)
        return output


class Residual(nn.Module):
    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.change = nn.Sequential(nn.Linear(width, hidden), nn.ReLU(), nn.Linear(hidden, width))

    def forward(self, values: Tensor) -> Tensor:
        changed: Tensor = values + self.change(values)
        return changed


class SmallReader(nn.Module):
    """A piece's vector is a function of MiniLM's, so that what is learnt of "kettle" carries over to "toaster"."""

    WORD_SIZE = 128
    CONTEXT_SIZE = 64

    def __init__(self, known_words: Tensor) -> None:
        super().__init__()
        word, context = self.WORD_SIZE, self.CONTEXT_SIZE
        self.known_words = functional.layer_norm(known_words, known_words.shape[1:])
        self.shorten = nn.Sequential(Residual(known_words.shape[1], 512), nn.Linear(known_words.shape[1], word))
        self.positions = nn.Parameter(torch.zeros(MOST_PIECES, word))
        self.near = nn.Conv1d(word, context, 3, padding=1)
        self.further = nn.ModuleList(nn.Conv1d(context, context, 3, padding=step, dilation=step) for step in (2, 3))
        self.overall = nn.Linear(context, context)
        self.heads = Heads(word + context, Residual(2 * (word + context), 192))

    def forward(self, ids: Tensor, mask: Tensor) -> Output:
        distinct, places = ids.unique(return_inverse=True)
        words = functional.embedding(places, self.shorten(self.known_words[distinct]).float())

        def unpadded(channels: Tensor) -> Tensor:
            return channels * mask[:, None]

        placed = unpadded((words + self.positions[: words.shape[1]]).transpose(1, 2))
        context = unpadded(self.near(placed).relu())
        overall = self.overall(context.amax(2))[..., None]
        for convolution in self.further:
            context = unpadded(context + (convolution(context) + overall).relu())
        states = torch.cat([words, context.transpose(1, 2).float()], 2)
        with torch.autocast("cpu", enabled=False):
            output: Output = self.heads(states, mask)
        return output
