"""Post roles, the post that holds the fix, and whether a thread is solved: one model for both profiles."""

from kitchen import Kitchen


def fit(kitchen: Kitchen) -> None:
    workspace = kitchen.workspace("solved", kitchen.path("roles-threads"))
    # With `best`, the word vectors start from the encoder's.
    kitchen.train(workspace, "solved", "--profile", "best")
