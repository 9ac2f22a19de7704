"""Tokens, tags and noun phrases from raw text on one core, beside spaCy. Loading the model is not timed."""

import bisect
import json

from harness import Bench, Timing
from kitchen import Row


def starts_of(sentence: Row) -> list[int]:
    starts, end = [], 0
    for token in sentence["tokens"]:
        starts.append(sentence["text"].index(token, end))
        end = starts[-1] + len(token)
    return starts


def quality(sentences: list[Row], timing: Timing) -> str:
    """A token should have the tag of the treebank's word in which it starts. Noun phrases match by their last word."""
    right = tokens = shared = phrases = 0
    for sentence, line in zip(sentences, timing.output.splitlines()[1:], strict=True):
        said, starts = json.loads(line), starts_of(sentence)
        right += sum(tag == sentence["xpos"][bisect.bisect(starts, start) - 1] for start, tag in said["tags"])
        tokens += len(said["tags"])
        ends = {starts[last - 1] + len(sentence["tokens"][last - 1]) for _, last in sentence["noun_phrases"]}
        shared += len(ends & set(said["ends"]))
        phrases += len(ends) + len(said["ends"])
    return f"tags {right / tokens:.3f}, noun phrase F1 {2 * shared / phrases:.3f}"


def run(bench: Bench) -> None:
    # In ASCII, our offsets in bytes are spaCy's in characters.
    sentences = [row for row in bench.rows("pos-ewt", "dev") if row["text"].isascii()]
    text = bench.scratch / "sentences.txt"
    text.write_text("\n".join(row["text"] for row in sentences))
    ours = bench.time([bench.program("tagger"), text], self_timed=True)
    theirs = bench.time([*bench.peer("spacy_tagger", "spacy==3.8.7", "huggingface_hub==0.35.3"), text], self_timed=True)
    bench.report(
        f"Tags and noun phrases of {len(sentences):,} sentences",
        ours,
        "spaCy 3.8, en_core_web_sm",
        theirs,
        f"{quality(sentences, ours)}; spaCy {quality(sentences, theirs)}",
    )
