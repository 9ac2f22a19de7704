"""Prints the CPU seconds that gplearn takes for 10,000 formulas, and their mean size.

Its fitness is its own mean absolute error, which is less work than our ranking of each query.
"""

import json
import sys
import time
from pathlib import Path

import numpy
from gplearn.genetic import SymbolicRegressor

table = json.loads(Path(sys.argv[1]).read_text())
model = SymbolicRegressor(
    population_size=2000,
    generations=5,
    tournament_size=3,
    function_set=("add", "sub", "mul", "div", "log"),
    init_depth=(1, 4),
    p_crossover=0.1,
    p_subtree_mutation=0.05,
    p_hoist_mutation=0,
    p_point_mutation=0,
    parsimony_coefficient=0,
    random_state=1,
)
columns, grades = numpy.array(table["columns"]).T, numpy.array(table["grades"])
start = time.process_time()
model.fit(columns, grades)
print(time.process_time() - start, round(numpy.mean(model.run_details_["average_length"])))
