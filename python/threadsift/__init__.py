"""What is broken, how dangerous it is, whether it is growing, and which thread holds the fix."""

from ._core import Error, NotFound, UsageError, limit_cores, version
from .analyzer import Analyzer
from .tables import Rows
from .workspace import Workspace

__version__ = version
__all__ = ["Analyzer", "Error", "NotFound", "Rows", "UsageError", "Workspace", "limit_cores"]
