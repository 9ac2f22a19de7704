// Genetic programming for a formula, with the symbols and rates of Jiao's Table 4.8.
#pragma once

#include "learn/evolution.hpp"
#include "learn/formula.hpp"

namespace threadsift::learn {

inline constexpr std::size_t max_formula_symbols = 63;

// Large, because only 15% of each generation is new.
inline constexpr Evolution formula_evolution{.population = 2'000, .generations = 50};

Formula evolve_formula(std::size_t columns, const Goals<Formula>& goals,
                       const Evolution& evolution = formula_evolution);

}  // namespace threadsift::learn
