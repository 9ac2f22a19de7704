// Arithmetic on the columns of a table, as genetic programming evolves it.
//
// A formula of finite values is always finite: dividing by next to nothing gives 1, the log is of the magnitude and
// is 0 for next to nothing, and products and quotients are held within ±10^15.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "learn/ranking_fitness.hpp"

namespace threadsift::learn {

struct Symbol {
    enum class Type : std::uint8_t { add, subtract, multiply, divide, log, column, constant };

    Type type;
    std::uint16_t column = 0;
    float constant = 0;

    int operands() const { return type < Type::log ? 2 : type == Type::log ? 1 : 0; }
    bool operator==(const Symbol&) const = default;
};

// Each operator comes before its operands, so every part of the tree is a range.
using Formula = std::vector<Symbol>;

// The end of the part that starts at `first`.
std::size_t end_of_part(const Formula& formula, std::size_t first);

// The value for each row.
std::vector<float> evaluate(const Formula& formula, const Columns& columns);

// For people: "2 * a + log(b)".
std::string to_infix(const Formula& formula, std::span<const std::string_view> column_names);

// For models: "+ * 2 a log b".
std::string to_prefix(const Formula& formula, std::span<const std::string_view> column_names);
Formula parse_prefix(std::string_view text, std::span<const std::string_view> column_names);

}  // namespace threadsift::learn
