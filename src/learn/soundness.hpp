// A model file's checksum catches accidents, but not a file that was made wrongly. So whatever a model uses as a size
// or a position is checked, when it is loaded or when it meets a row.
#pragma once

#include <algorithm>
#include <span>

#include "core/error.hpp"
#include "learn/sparse.hpp"

namespace threadsift::learn {

inline void require_sound(bool holds) {
    if (!holds) throw Error("a model's parts do not fit together; train it again, or remove it to use the shipped one");
}

inline void require_columns(std::span<const Cell> row, std::size_t columns) {
    std::uint32_t last = 0;
    for (const Cell cell : row) last = std::max(last, cell.column);
    require_sound(row.empty() || last < columns);
}

// In a tree kept as an array, where `left` is 0 in a leaf and the right child follows the left one.
void require_children_follow(const auto& nodes) {
    for (std::size_t i = 0; i < nodes.size(); ++i)
        require_sound(nodes[i].left == 0 || (nodes[i].left > i && nodes[i].left < nodes.size() - 1));
}

}  // namespace threadsift::learn
