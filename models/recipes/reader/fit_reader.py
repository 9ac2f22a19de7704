"""fit_reader.py DATA FOLDER fits both readers into models/. It resumes from the checkpoints in FOLDER."""

import sys
from pathlib import Path

import torch
from distilling import STAGES as PUPIL_STAGES
from distilling import distil
from export import Shifts, export
from labels import VERDICTS
from network import Reader, SmallReader
from pieces import split
from shipping import weights_file, write_facts, write_known_answers
from smoothing import shrinks_of
from tuning import tune

from examples import Data, training_examples

# Each stage starts from the last with a new schedule. Its epochs, and the files of examples that it leaves out.
STAGES = [(1, ("written-", "wordings-")), (2, ("written-contrasts-", "wordings-")), (2, ())]
EARLIER_SHARE = 0.35  # of the stage before the last in the shipped weights, which then carry over a little better

# Chosen on the dev splits. The vehicle forums' threads were picked for being dangerous, so training overstates that.
TROUBLE_SHIFT = 0.4
DANGER_SHIFTS = {
    "best": {"vehicles": -1, "rideables": -0.7, "none": 0},
    "fast": {"vehicles": -0.4, "rideables": -0.4, "none": 0.1},
}
GRAIN = {"best": {"group": 0.7, "join": 0.66, "twins": 0.92}, "fast": {"group": 0.8, "join": 0.8, "twins": 0.87}}


def shifts_of(profile: str) -> Shifts:
    shared = dict.fromkeys(("outside_cause", "performance", "crash"), TROUBLE_SHIFT)
    return {one: shared | {"safety": TROUBLE_SHIFT + DANGER_SHIFTS[profile].get(one, 0)} for one in VERDICTS["product"]}


def blend_stages(reader: Reader, folder: Path) -> None:
    earlier, last = (torch.load(folder / f"best.{stage}.pt")["model"] for stage in (len(STAGES) - 1, len(STAGES)))
    reader.load_state_dict({name: torch.lerp(last[name], earlier[name], EARLIER_SHARE) for name in last})


def main(data: Data, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(1)
    reader = Reader()
    for stage, (epochs, left_out) in enumerate(STAGES, 1):
        tune(reader, training_examples(data, left_out), epochs, stage, folder)

    examples = training_examples(data)
    torch.manual_seed(2)
    pupil = SmallReader(reader.words.weight)
    for stage in range(len(PUPIL_STAGES)):
        distil(pupil, reader, examples, data, stage, folder)

    blend_stages(reader, folder)
    torch.set_grad_enabled(False)
    export(
        reader, shrinks_of(reader, [split(one).ids for one in examples[::400]]), shifts_of("best"), weights_file("best")
    )
    export(pupil, {}, shifts_of("fast"), weights_file("fast"))
    write_known_answers({"best": (reader, shifts_of("best")), "fast": (pupil, shifts_of("fast"))})
    write_facts(examples, data, GRAIN)


if __name__ == "__main__":
    main(Data(Path(sys.argv[1])), Path(sys.argv[2]))
