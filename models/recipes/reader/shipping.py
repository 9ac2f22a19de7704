"""Writes the files of models/ that make up the reader."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

from alarms import fit_alarms
from export import Shifts, shift_table
from labels import SIZES, VERDICTS, Example
from network import BEARING, Reader, SmallReader
from pieces import batch_of, split, tokenizer
from torch.nn import functional

from examples import Data

MODELS = Path(__file__).resolve().parents[2]
PROFILES = ("best", "fast")
KNOWN_TEXTS = [
    "hinge",
    "The kettle's lid sprang open and scalded my wrist.",
    9 * "Since version 4.2 the export stops at 80% and the log says E_TIMEOUT. Any ideas? ",
]


def impossible_hazards(examples: Sequence[Example]) -> list[str]:
    """Those of which no example on a gadget or a program tells."""
    own = [
        example for example in examples if example.is_("product", "electronics") or example.is_("product", "software")
    ]
    seen = {"other"} | {hazard for example in own for hazard in example.verdicts.get("hazard", {})}
    return [hazard for hazard in VERDICTS["hazard"] if hazard not in seen]


def weights_file(profile: str) -> Path:
    return MODELS / f"reader.{profile}.safetensors"


def stamp(profile: str) -> int:
    """The small reader decides how much the large one reads, so it counts for both."""
    weights = b"".join(weights_file(one).read_bytes() for one in PROFILES[PROFILES.index(profile) :])
    return int.from_bytes(hashlib.sha256(weights).digest()[:6])


def known_answer(reader: Reader | SmallReader, shifts: Shifts, text: str) -> dict[str, list[float]]:
    ids = split(Example("", text, "")).ids
    batch = batch_of([ids])
    output = reader(batch.ids, batch.mask)
    product = output.verdicts.split(SIZES, 1)[list(VERDICTS).index("product")].softmax(1)
    answer = {
        "verdicts": output.verdicts + product @ shift_table(shifts),
        "bearing": output.marks[:, 1 : len(ids) - 1, BEARING],
        "fault": functional.normalize(output.fault),
    }
    if isinstance(reader, Reader):
        answer["meaning"] = functional.normalize(reader.meaning(output.mean))
    return {name: [round(value, 3) for value in values[0].tolist()] for name, values in answer.items()}


def write_known_answers(readers: dict[str, tuple[Reader | SmallReader, Shifts]]) -> None:
    """What PyTorch says in 32 bits, for tests/text/encoder_test.cpp."""
    answers = [
        {"profile": profile, "text": text} | known_answer(*own, text)
        for profile, own in readers.items()
        for text in KNOWN_TEXTS
    ]
    lines = "".join(f"{json.dumps(answer, separators=(',', ':'))}\n" for answer in answers)
    (MODELS.parent / "tests" / "fixtures" / "reader-answers.jsonl").write_text(lines, encoding="utf-8")


def write_facts(examples: Sequence[Example], data: Data, grain: dict[str, dict[str, float]]) -> None:
    facts = {
        "stamps": {profile: stamp(profile) for profile in PROFILES},
        "classes": list(VERDICTS.values()),
        "grain": grain,
        "no hazards of gadgets": impossible_hazards(examples),
        "alarms": fit_alarms(examples, data),
    }
    lines = ",\n".join(f" {json.dumps(name)}: {json.dumps(value)}" for name, value in facts.items())
    (MODELS / "reader.json").write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")
    ids = tokenizer().get_vocab()
    (MODELS / "reader.vocabulary.txt").write_text("\n".join(sorted(ids, key=ids.__getitem__)), encoding="utf-8")
