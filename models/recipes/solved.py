"""Post roles, the post that holds the fix, and whether a thread is solved: one model for each profile."""

from kitchen import Kitchen


def fit(kitchen: Kitchen) -> None:
    workspace = kitchen.workspace("solved", kitchen.path("roles-threads"))
    kitchen.train(workspace, "solved", "--profile", "fast", "--distil")
    kitchen.train(workspace, "solved", "--profile", "best")
