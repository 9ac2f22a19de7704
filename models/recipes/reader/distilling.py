"""Teaches the `fast` reader what the `best` one says of the training texts and of unlabelled ones."""

import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from fitting import fit, half_precision, read_all
from labels import SIZES, VERDICTS, Example
from lessons import VERDICT_WEIGHTS, varied, verdict_loss
from network import BEARING, FEATURE, Reader, SmallReader
from pieces import FIRST_WORD, batch_of, split, targets_of
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from examples import Data, held_out, opening, own_words, written

# How many threads of each. The forums of the `faults` dev split stay out, so that it still measures carry-over.
FORUMS = {"reddit-cars": 9000, "reddit-gadgets": 4500, "slicer": 4000, "splitscreen-vans": 1500}
BATCH = 64
STAGES = [(5, 3e-3, False), (1, 1.2e-3, True)]  # epochs, peak rate, and whether it has drills
SWAPPED_SHARE = 0.3
NEAR_WORDS = 24
COMMONEST_WORDS = 2200  # the vocabulary is in order of frequency, and the first are mostly function words


def unlabelled(data: Data, chance: random.Random) -> Iterator[Example]:
    for forum, count in FORUMS.items():
        rows = [row for row in data.rows(f"forum-{forum}", "threads") if f"{forum}:{row['id']}" not in held_out(data)]
        for row in chance.sample(rows, count):
            yield opening(row, forum)
            if len(row["posts"]) > 1 and chance.random() < 0.2:
                yield Example("", own_words(row["posts"][1]["text"])[:400], forum, is_reply=True)
    yield from (opening(row, "safety-cpsc") for row in data.rows("safety-cpsc"))


def fault_sentences(examples: Sequence[Example]) -> Iterator[Example]:
    for example in examples:
        for sentence in re.finditer(r"[^.!?\n]+[.!?]?", example.whole):
            if example.failure and sentence.start() <= example.failure[0] < sentence.end():
                yield Example("", sentence[0][:250], example.corpus)


def swapped(texts: Sequence[list[int]], words: Tensor, chance: random.Random) -> Iterator[list[int]]:
    """With some words exchanged for similar ones, so that the pupil meets words of products that no text is about."""
    units = functional.normalize(words - words.mean(0))
    used = torch.tensor(sorted({piece for text in texts for piece in text if piece >= COMMONEST_WORDS}))
    near = torch.cat([(units[part] @ units[FIRST_WORD:].T).topk(NEAR_WORDS).indices for part in used.split(1000)])
    choices = dict(zip(used.tolist(), (near + FIRST_WORD).tolist(), strict=True))
    for text in texts:
        yield [chance.choice(choices[p]) if p in choices and chance.random() < SWAPPED_SHARE else p for p in text]


def drills(examples: Sequence[Example], chance: random.Random) -> Iterator[Example]:
    """What the pupil takes from the labels alone. Most short training texts are faults, and few texts are foreign."""
    yield from 12 * list(written("drills.txt"))
    chat = [example.text for example in examples if example.is_("kind", "none") and len(example.text) < 80]
    for example in examples:
        if example.is_("hazard", "fire") and example.failure and not example.is_reply:
            # Owners often name no part.
            failure = example.whole[slice(*example.failure)]
            yield Example("", f"{chance.choice(('It', 'Then it', 'and then it'))} {failure}.", "", example.verdicts)
        if example.corpus.startswith("wordings") and example.is_("kind", "safety") and chance.random() < 0.5:
            # A danger in the title stands, whatever follows it.
            yield Example(example.text, chance.choice(chat), example.corpus, example.verdicts)
        elif example.corpus == "languages":
            yield from 4 * [example]
        elif example.is_("kind", "none") and not example.is_reply:
            parts = [part for part in re.findall(r"[^.!?\n]+[.!?]?", example.whole) if len(part) > 8]
            for part in chance.sample(parts, min(2, len(parts))):
                yield Example("", part, example.corpus, {"kind": {"none": 1, "performance": 0.1}}).label(english=True)
            if example.share < 1 or example.corpus.startswith("written"):
                yield from 2 * [example]


def answers_of(teacher: Reader, texts: Sequence[list[int]], file: Path) -> tuple[Tensor, list[Tensor], Tensor]:
    """Its verdicts, marks and fault vectors."""
    if not file.exists():
        torch.save([output[:3] for output in read_all(teacher, texts)], part := file.with_suffix(".part"))
        part.replace(file)
    verdicts, marks, faults = zip(*torch.load(file), strict=True)
    return torch.cat(verdicts), [own for batch in marks for own in batch], torch.cat(faults)


def distil(
    pupil: SmallReader, teacher: Reader, examples: Sequence[Example], data: Data, stage: int, folder: Path
) -> None:
    epochs, rate, has_drills = STAGES[stage]
    chance = random.Random(2)
    invented = [example for example in examples if example.corpus.startswith("written")]
    pool = [*examples, *varied(invented, chance), *unlabelled(data, chance)]
    pieces = [split(example) for example in pool]
    short = [split(example).ids for example in fault_sentences(examples)]
    short += [
        own.ids for own, example in zip(pieces, pool, strict=True) if len(own.ids) < 48 and "kind" in example.verdicts
    ]
    texts = [own.ids for own in pieces] + short + list(swapped(short, pupil.known_words, chance))

    verdicts, taught_marks, faults = answers_of(teacher, texts, folder / "answers.pt")
    defect = verdicts[:, : SIZES[0]].softmax(1)[:, 2:].sum(1)
    danger = verdicts[:, : SIZES[0]].softmax(1)[:, -1]
    # Where the teacher finds no defect or no danger, its finer verdicts matter little.
    relevance = {"hazard": danger + 0.05, "hurt": danger + 0.02, "symptom": defect + 0.2}

    drilled = list(drills(examples, random.Random(3))) if has_drills else []
    drilled_pieces = [split(example) for example in drilled]
    taught_count = len(texts)
    texts += [own.ids for own in drilled_pieces]

    steps = []
    for _ in range(epochs):
        order = sorted(range(len(texts)), key=lambda i: len(texts[i]) // 16 + chance.random())
        batches = [order[first : first + BATCH] for first in range(0, len(order), BATCH)]
        steps += chance.sample(batches, len(batches))

    def drill_loss(rows: list[int]) -> Tensor:
        own = [drilled_pieces[i] for i in rows]
        batch = batch_of([one.ids for one in own])
        with half_precision():
            output = pupil(batch.ids, batch.mask)
        return verdict_loss(output.verdicts, targets_of([drilled[i] for i in rows], own, batch.ids.shape[1]))

    def taught_loss(rows: list[int]) -> Tensor:
        batch = batch_of([texts[i] for i in rows])
        with half_precision():
            output = pupil(batch.ids, batch.mask)
        total = torch.zeros(())
        for name, own, wanted in zip(
            VERDICTS, output.verdicts.split(SIZES, 1), verdicts[rows].split(SIZES, 1), strict=True
        ):
            losses = functional.cross_entropy(own, wanted.softmax(1), reduction="none")
            total = (
                total
                + VERDICT_WEIGHTS[name] * (losses * relevance[name][rows] * 2 if name in relevance else losses).mean()
            )
        marks = pad_sequence([taught_marks[i][: len(texts[i])] for i in rows], True, -1e4).softmax(1)
        pointed = -(marks * output.marks.log_softmax(1)[:, : marks.shape[1]]).sum(1)
        words_loss = 0.5 * pointed[:, :FEATURE].mean(1) + 0.1 * pointed[:, BEARING]
        fault_loss = 5 * (1 - functional.cosine_similarity(output.fault, faults[rows]))
        total = total + ((words_loss + fault_loss) * (defect[rows] + 0.1)).mean()
        if real := [place for place, i in enumerate(rows) if i < len(examples)]:
            targets = targets_of([pool[rows[p]] for p in real], [pieces[rows[p]] for p in real], batch.ids.shape[1])
            total = total + 0.4 * len(real) / len(rows) * verdict_loss(output.verdicts[real], targets)
        return total

    def loss_of(rows: list[int]) -> Tensor:
        parts = [i for i in rows if i < taught_count], [i - taught_count for i in rows if i >= taught_count]
        losses = zip((taught_loss, drill_loss), parts, strict=True)
        return torch.stack([loss(part) * len(part) / len(rows) for loss, part in losses if part]).sum()

    groups = [{"params": pupil.parameters(), "lr": rate, "weight_decay": 0.05}]
    fit(pupil, groups, steps, loss_of, folder / f"fast.{stage}.pt")
