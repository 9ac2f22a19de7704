// The loop that the genetic algorithm and genetic programming share. All random choices are made in one sequence, and
// only fitness is worked out in parallel, so a seed gives one result on any number of cores.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/parallel.hpp"
#include "learn/sampling.hpp"

namespace threadsift::learn {

struct Evolution {
    std::size_t population;
    std::size_t generations;
    std::uint64_t seed = 1;
};

// Of each generation's fittest by `training`, the result is the fittest by `validation`. Both are called from many
// threads at once.
template <class Genome>
struct Goals {
    std::function<double(const Genome&)> training;
    std::function<double(const Genome&)> validation;
};

template <class Genome>
struct Individual {
    Genome genome;
    std::optional<double> fitness;  // a copy keeps it, and is not judged again
};

template <class Genome>
const Individual<Genome>& tournament(std::span<const Individual<Genome>> population, Random& random) {
    constexpr int entrants = 3;
    const Individual<Genome>* winner = &population[random.below(population.size())];
    for (int i = 1; i < entrants; ++i) {
        const Individual<Genome>& rival = population[random.below(population.size())];
        if (rival.fitness > winner->fitness) winner = &rival;
    }
    return *winner;
}

// `create(random)` gives a genome, and `breed(population, random)` an individual. The fittest always lives on.
template <class Genome>
Genome evolve(const Evolution& evolution, const Goals<Genome>& goals, const auto& create, const auto& breed) {
    Random random(evolution.seed);
    std::vector<Individual<Genome>> population;
    while (population.size() < evolution.population) population.push_back({create(random)});
    Individual<Genome> chosen;
    for (std::size_t generation = 1;; ++generation) {
        parallel_for(population.size(), [&](std::size_t i) {
            if (!population[i].fitness) population[i].fitness = goals.training(population[i].genome);
        });
        const Individual<Genome>& fittest = *std::ranges::max_element(population, {}, &Individual<Genome>::fitness);
        if (const double fitness = goals.validation(fittest.genome); fitness >= chosen.fitness) {
            chosen = {fittest.genome, fitness};
        }
        if (generation >= evolution.generations) return chosen.genome;
        std::vector<Individual<Genome>> next{fittest};
        while (next.size() < population.size()) next.push_back(breed(std::span(std::as_const(population)), random));
        population = std::move(next);
    }
}

}  // namespace threadsift::learn
