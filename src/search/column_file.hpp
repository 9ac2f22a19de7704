// A file of arrays that are used in place, through a memory map. It starts with the size in bytes of each array.
//
// Opening one reads nothing but those sizes, so the contents are not trusted: whatever is used as a position goes
// through `slice` or `at`. The checksum of the whole file is left to `check` and `analyze`.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "core/error.hpp"

namespace threadsift::search {

struct DamagedIndex : Error {
    DamagedIndex() : Error("the search index is missing or damaged; run 'threadsift analyze' to make it again") {}
};

template <class T>
using Owned = std::vector<T>;
template <class T>
using Mapped = std::span<const T>;

template <class T>
Mapped<T> slice(Mapped<T> column, std::size_t first, std::size_t count) {
    if (first > column.size() || count > column.size() - first) throw DamagedIndex();
    return column.subspan(first, count);
}

template <class T>
const T& at(Mapped<T> column, std::size_t position) {
    return slice(column, position, 1).front();
}

constexpr std::size_t aligned(std::size_t bytes) { return (bytes + 7) / 8 * 8; }

template <class... T>
std::string write_columns(const std::tuple<Owned<T>&...>& columns) {
    return std::apply(
        [](const auto&... column) {
            const std::vector<std::uint64_t> sizes{std::span(column).size_bytes()...};
            std::string bytes;
            bytes.reserve((std::span(sizes).size_bytes() + ... + aligned(std::span(column).size_bytes())));
            const auto append = [&](const auto& values) {
                bytes.append(reinterpret_cast<const char*>(values.data()), std::span(values).size_bytes());
                bytes.resize(aligned(bytes.size()));
            };
            append(sizes);
            (append(column), ...);
            return bytes;
        },
        columns);
}

template <class... T>
void map_columns(std::string_view bytes, const std::tuple<Mapped<T>&...>& columns) {
    std::size_t position = 0;
    const auto take = [&]<class Value>(Mapped<Value>& column, std::size_t size) {
        column = {reinterpret_cast<const Value*>(slice(Mapped<char>(bytes), position, size).data()),
                  size / sizeof(Value)};
        position += aligned(size);
    };
    Mapped<std::uint64_t> sizes;
    take(sizes, sizeof...(T) * sizeof(std::uint64_t));
    std::size_t next = 0;
    std::apply([&](auto&... column) { (take(column, sizes[next++]), ...); }, columns);
    if (position != bytes.size()) throw DamagedIndex();
}

}  // namespace threadsift::search
