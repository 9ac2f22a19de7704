#include "learn/formula.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <numbers>
#include <ranges>

#include <fmt/ranges.h>

#include "core/error.hpp"
#include "learn/soundness.hpp"

namespace threadsift::learn {
namespace {

using Type = Symbol::Type;

constexpr std::array<std::string_view, 5> operator_names{"+", "-", "*", "/", "log"};
constexpr float next_to_nothing = 1e-6F;
constexpr float largest = 1e15F;
// So that the values in use stay in the fastest cache.
constexpr std::size_t block_rows = 512;

// By bits, since the compiler will not vectorise a branch around arithmetic that might trap.
float choose(bool first, float one, float other) {
    const std::uint32_t mask = -static_cast<std::uint32_t>(first);
    return std::bit_cast<float>((std::bit_cast<std::uint32_t>(one) & mask) |
                                (std::bit_cast<std::uint32_t>(other) & ~mask));
}

float held(float value) { return choose(std::abs(value) < largest, value, std::copysign(largest, value)); }

float safe_divide(float one, float other) { return choose(std::abs(other) < next_to_nothing, 1, held(one / other)); }

// The exponent, and the series of artanh for the rest. Unlike std::log it can be vectorised, and it is the same with
// every library.
float safe_log(float value) {
    constexpr std::int32_t root_of_half = std::bit_cast<std::int32_t>(std::numbers::sqrt2_v<float> / 2);
    constexpr int fraction_bits = 23;
    const auto bits = std::bit_cast<std::int32_t>(std::abs(value));
    const std::int32_t exponent = (bits - root_of_half) >> fraction_bits;
    const auto rest = std::bit_cast<float>(bits - (exponent << fraction_bits));
    const float z = (rest - 1) / (rest + 1);
    const float square = z * z;
    const float log = static_cast<float>(exponent) * std::numbers::ln2_v<float> +
                      z * (2 + square * (2.F / 3 + square * (2.F / 5 + square * (2.F / 7))));
    return choose(std::abs(value) < next_to_nothing, 0, log);
}

void apply(Type type, const float* one, const float* other, std::span<float> out) {
    const auto each = [&](const auto& operation) {
        for (std::size_t i = 0; i < out.size(); ++i) out[i] = operation(one[i], other[i]);
    };
    if (type == Type::add) each(std::plus());
    if (type == Type::subtract) each(std::minus());
    if (type == Type::multiply) each([](float a, float b) { return held(a * b); });
    if (type == Type::divide) each([](float a, float b) { return safe_divide(a, b); });
    if (type == Type::log) each([](float a, float) { return safe_log(a); });
}

std::string name_of(const Symbol& symbol, std::span<const std::string_view> column_names) {
    if (symbol.type == Type::constant) return fmt::format("{}", symbol.constant);
    return std::string(symbol.type == Type::column ? column_names[symbol.column]
                                                   : operator_names[std::to_underlying(symbol.type)]);
}

int precedence(Type type) { return type <= Type::subtract ? 1 : type <= Type::divide ? 2 : 3; }

std::string infix_part(const Formula& formula, std::size_t first, int least_precedence,
                       std::span<const std::string_view> names) {
    const Symbol& symbol = formula[first];
    std::string name = name_of(symbol, names);
    if (symbol.operands() == 0) return name;
    if (symbol.operands() == 1) return fmt::format("{}({})", name, infix_part(formula, first + 1, 0, names));
    const int own = precedence(symbol.type);
    const std::string text =
        fmt::format("{} {} {}", infix_part(formula, first + 1, own, names), name,
                    infix_part(formula, end_of_part(formula, first + 1), own + (symbol.type != Type::add), names));
    return own < least_precedence ? "(" + text + ")" : text;
}

Symbol parse_symbol(std::string_view word, std::span<const std::string_view> names) {
    if (const auto* found = std::ranges::find(operator_names, word); found != operator_names.end()) {
        return {static_cast<Type>(found - operator_names.begin())};
    }
    if (const auto found = std::ranges::find(names, word); found != names.end()) {
        return {Type::column, static_cast<std::uint16_t>(found - names.begin())};
    }
    Symbol symbol{Type::constant};
    const auto [end, failure] = std::from_chars(word.data(), word.data() + word.size(), symbol.constant);
    if (failure != std::errc() || end != word.data() + word.size() || !std::isfinite(symbol.constant)) {
        throw Error("the formula holds the unknown symbol '{}'; train it again", word);
    }
    return symbol;
}

}  // namespace

std::size_t end_of_part(const Formula& formula, std::size_t first) {
    for (int open = 1; open > 0; ++first) {
        require_sound(first < formula.size());
        open += formula[first].operands() - 1;
    }
    return first;
}

std::vector<float> evaluate(const Formula& formula, const Columns& columns) {
    std::vector<float> values(columns.front().size());
    thread_local std::vector<float> space;  // a block for each place on the stack
    thread_local std::vector<const float*> stack;
    space.resize(std::max(space.size(), formula.size() * block_rows));
    for (std::size_t first = 0; first < values.size(); first += block_rows) {
        const std::size_t rows = std::min(block_rows, values.size() - first);
        stack.clear();
        for (const Symbol& symbol : formula | std::views::reverse) {
            const std::size_t place = stack.size() - symbol.operands();
            const std::span<float> out(&space[place * block_rows], rows);
            if (symbol.type == Type::constant) std::ranges::fill(out, symbol.constant);
            if (symbol.operands() > 0) apply(symbol.type, stack.back(), stack[place], out);
            stack.resize(place);
            stack.push_back(symbol.type == Type::column ? &columns[symbol.column][first] : out.data());
        }
        std::copy_n(stack.back(), rows, &values[first]);
    }
    return values;
}

std::string to_infix(const Formula& formula, std::span<const std::string_view> column_names) {
    return infix_part(formula, 0, 0, column_names);
}

std::string to_prefix(const Formula& formula, std::span<const std::string_view> column_names) {
    std::vector<std::string> words;
    for (const Symbol& symbol : formula) words.push_back(name_of(symbol, column_names));
    return fmt::format("{}", fmt::join(words, " "));
}

Formula parse_prefix(std::string_view text, std::span<const std::string_view> column_names) {
    Formula formula;
    for (const auto word : std::views::split(text, ' '))
        formula.push_back(parse_symbol(std::string_view(word), column_names));
    constexpr std::size_t most_symbols = 1000;  // printing one recurses
    require_sound(formula.size() <= most_symbols && end_of_part(formula, 0) == formula.size());
    return formula;
}

}  // namespace threadsift::learn
