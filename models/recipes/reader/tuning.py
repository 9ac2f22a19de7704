"""Fine-tunes the `best` reader on all its tasks together."""

import random
from collections.abc import Sequence
from pathlib import Path

import torch
from fitting import fit, half_precision, read_all
from labels import Example
from lessons import Lesson, labelled_loss, lessons
from network import FAULT_SIZE, Reader
from pieces import FIRST_WORD, batch_of, split, targets_of
from torch import Tensor
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

TOP_RATE = 2e-4
RATE_DECAY = 0.9  # from each layer to the one below it
HEAD_RATE = 1.5e-3
MEANING_WEIGHT = 4
ANCHOR_WEIGHT = 2
NAME_ENCODER = "sentence-transformers/all-mpnet-base-v2"
PHRASES_A_STEP = 10
HIDDEN_SHARE = 0.04
UNKNOWN_PIECE = 100


def plain(text: str) -> Example:
    return Example("", text, "")


def frozen_meanings(texts: set[str], file: Path) -> dict[str, Tensor]:
    """What the encoder made of each text before it was tuned. Search and the grouping of features need that kept."""
    known: dict[str, Tensor] = dict(zip(*torch.load(file), strict=True)) if file.exists() else {}
    if new := sorted(texts - known.keys()):
        means = torch.cat([output.mean for output in read_all(Reader(), [split(plain(text)).ids for text in new])])
        known |= zip(new, functional.normalize(means).half(), strict=True)
        torch.save((list(known), torch.stack(list(known.values()))), file)
    return known


def name_anchors(names: set[str], file: Path) -> dict[str, Tensor]:
    """Where a larger encoder puts each fault's name. Drawing reports towards that keeps unseen parts apart."""
    known: dict[str, Tensor] = dict(zip(*torch.load(file), strict=True)) if file.exists() else {}
    if new := sorted(names - known.keys(), key=lambda name: (len(name), name)):
        splitter, encoder = AutoTokenizer.from_pretrained(NAME_ENCODER), AutoModel.from_pretrained(NAME_ENCODER)
        for part in (new[first : first + 128] for first in range(0, len(new), 128)):
            inputs = splitter(part, padding=True, return_tensors="pt")
            with torch.no_grad(), half_precision():
                states = encoder(**inputs).last_hidden_state * inputs["attention_mask"][..., None]
            known |= zip(part, functional.normalize(states.sum(1).float()), strict=True)
        torch.save((list(known), torch.stack(list(known.values()))), file)
    vectors = torch.stack(list(known.values()))
    vectors -= vectors.mean(0)
    # The axes are those of the first stage's names, so that a later stage does not turn them.
    if not (axes := file.with_name("axes.pt")).exists():
        torch.save(torch.linalg.svd(vectors, full_matrices=False).Vh[:FAULT_SIZE].T.clone(), axes)
    return dict(zip(known, vectors @ torch.load(axes), strict=True))


def tune(reader: Reader, examples: Sequence[Example], epochs: int, stage: int, folder: Path) -> None:
    chance = random.Random(stage)
    plan = [lesson for _ in range(epochs) for lesson in lessons(examples, chance)]
    # Queries are like titles, and features are encoded as bare phrases.
    phrases = sorted(
        {example.title for example in examples if example.title and example.features}
        | {example.whole[begin:end].lower() for example in examples for begin, end in example.features or []}
    )
    steps = [(lesson, [plain(text) for text in chance.sample(phrases, PHRASES_A_STEP)]) for lesson in plan]
    meanings = frozen_meanings(
        {
            example.whole
            for example in [*examples, *map(plain, phrases)]
            if not example.corpus.startswith(("written", "wordings"))
        },
        folder / "meanings.pt",
    )
    anchors = name_anchors({example.fault for example in examples} - {""}, folder / "names.pt")

    def loss_of(step: tuple[Lesson, list[Example]]) -> Tensor:
        lesson, short = step
        texts = [*lesson.examples, *map(plain, lesson.names), *short]
        pieces = [split(text) for text in texts]
        batch = batch_of([own.ids for own in pieces])
        # Hiding a few words keeps a verdict from resting on the name of a product.
        hidden = (
            (torch.rand(batch.ids.shape) < HIDDEN_SHARE)
            & (batch.ids >= FIRST_WORD)
            & (batch.mask.sum(1, keepdim=True) > 24)
        )
        with half_precision():
            output = reader(batch.ids.masked_fill(hidden, UNKNOWN_PIECE), batch.mask)
        count = len(lesson.examples)
        known = [i for i, text in enumerate(texts) if text.whole in meanings]
        wanted = torch.stack([meanings[texts[i].whole] for i in known]).float()
        drift = 1 - functional.cosine_similarity(reader.meaning(output.mean[known]), wanted).mean()
        targets = targets_of(lesson.examples, pieces[:count], batch.ids.shape[1])
        reports = lesson.examples[: lesson.sorted_count]
        astray = 1 - functional.cosine_similarity(
            output.fault[: len(reports)], torch.stack([anchors[e.fault] for e in reports])
        )
        return labelled_loss(output, targets, lesson) + MEANING_WEIGHT * drift + ANCHOR_WEIGHT * astray.mean()

    groups = [
        {"params": layer.parameters(), "lr": TOP_RATE * RATE_DECAY**depth}
        for depth, layer in enumerate(reversed(reader.layers))
    ]
    groups += [
        {"params": reader.heads.parameters(), "lr": HEAD_RATE},
        {"params": reader.meaning.parameters(), "lr": 2e-4},
    ]
    fit(reader, groups, steps, loss_of, folder / f"best.{stage}.pt")
