"""measure.py COMMAND... runs it, then prints a last line: its seconds, its CPU seconds and its peak MiB.

A process starts with the peak memory of the one that started it, so this small one stands in between.
"""

import os
import sys
import time

start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print(f"\n{time.perf_counter() - start} {usage.ru_utime + usage.ru_stime} {usage.ru_maxrss / 1024}", end="")
sys.exit(status != 0)
