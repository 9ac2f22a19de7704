#include "learn/genetic_programming.hpp"

namespace threadsift::learn {
namespace {

constexpr double crossover_rate = 0.1;
constexpr double mutation_rate = 0.05;  // the other 0.85 are reproduced as they are
constexpr std::array constants{2.F, 0.5F};
constexpr std::size_t operators = 5;
constexpr std::size_t max_first_depth = 4;
constexpr double early_leaf_rate = 0.25;
// Without it, formulas fill up with parts that change nothing, and nobody can read them.
constexpr double symbol_cost = 0.001;

void grow(Formula& formula, std::size_t depth, std::size_t columns, Random& random) {
    if (depth == 0 || (!formula.empty() && random.uniform() < early_leaf_rate)) {
        const std::size_t leaf = random.below(columns + constants.size());
        formula.push_back(leaf < columns ? Symbol{Symbol::Type::column, static_cast<std::uint16_t>(leaf)}
                                         : Symbol{Symbol::Type::constant, 0, constants[leaf - columns]});
        return;
    }
    const Symbol symbol{static_cast<Symbol::Type>(random.below(operators))};
    formula.push_back(symbol);
    for (int i = 0; i < symbol.operands(); ++i) grow(formula, depth - 1, columns, random);
}

std::span<const Symbol> random_part(const Formula& formula, Random& random) {
    const std::size_t first = random.below(formula.size());
    return std::span(formula).subspan(first, end_of_part(formula, first) - first);
}

// The parent with one part replaced by a part of the donor; the parent itself when that would be too large.
Individual<Formula> graft(const Individual<Formula>& parent, const Formula& donor, Random& random) {
    const Formula& old = parent.genome;
    const std::span<const Symbol> cut = random_part(old, random);
    const std::span<const Symbol> added = random_part(donor, random);
    if (old.size() - cut.size() + added.size() > max_formula_symbols) return parent;
    Formula child(old.data(), cut.data());
    child.append_range(added);
    child.insert(child.end(), cut.data() + cut.size(), old.data() + old.size());
    return {std::move(child)};
}

}  // namespace

Formula evolve_formula(std::size_t columns, const Goals<Formula>& goals, const Evolution& evolution) {
    const auto create = [&](Random& random) {
        Formula formula;
        grow(formula, 1 + random.below(max_first_depth), columns, random);
        return formula;
    };
    const auto breed = [&](std::span<const Individual<Formula>> population, Random& random) {
        const Individual<Formula>& parent = tournament(population, random);
        const double draw = random.uniform();
        if (draw < crossover_rate) return graft(parent, tournament(population, random).genome, random);
        if (draw < crossover_rate + mutation_rate) return graft(parent, create(random), random);
        return parent;
    };
    const auto thrifty = [&](const Formula& formula) {
        return goals.training(formula) - symbol_cost * static_cast<double>(formula.size());
    };
    return evolve<Formula>(evolution, {thrifty, goals.validation}, create, breed);
}

}  // namespace threadsift::learn
