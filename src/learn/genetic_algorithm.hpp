// A genetic algorithm for the weights of a sum, with the rates of Jiao's Table 4.7.
#pragma once

#include "learn/evolution.hpp"
#include "learn/ranking_fitness.hpp"

namespace threadsift::learn {

using Weights = std::vector<float>;

inline constexpr Evolution weights_evolution{.population = 100, .generations = 60};

// Each weight lies between -1 and 1.
Weights evolve_weights(std::size_t count, const Goals<Weights>& goals, const Evolution& evolution = weights_evolution);

std::vector<float> weighted_sums(const Weights& weights, const Columns& columns);

}  // namespace threadsift::learn
