"""What the tests of `import` share."""

import json


def save(workspace, name, content):
    """Text is saved as UTF-8, and other values as JSON."""
    path = workspace.folder / name
    path.parent.mkdir(exist_ok=True)
    if not isinstance(content, (str, bytes)):
        content = json.dumps(content, indent=1)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def lines(rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def load(workspace, name, content, *options):
    """Returns the import's counts."""
    return workspace.rows("import", save(workspace, name, content), *options)[-1]


def refusal(workspace, name, content, *options, status=1):
    return workspace.run("import", save(workspace, name, content), *options, status=status).stderr


def column(posts, key):
    return [post.get(key) for post in posts]
