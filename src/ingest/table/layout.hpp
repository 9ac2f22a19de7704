// How a table is laid out, judged from its first rows: its separator, its header, and which column holds what.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ingest/table/cells.hpp"

namespace threadsift::ingest {

// In the order in which they get their pick of the columns.
enum class Field : std::uint8_t {
    id,
    thread,
    title,
    text,
    time,
    author,
    url,
    source,
    forum,
    product,
    tags,
    score,
    views,
    number,
    reply_to,
    accepted,
    staff,
    attachments,
    reply,
    reply_author,
    reply_time,
};
inline constexpr std::size_t field_count = std::to_underlying(Field::reply_time) + 1;

struct Layout {
    char separator = ',';
    std::size_t rows_above = 0;  // the header, and any title above it
    Cells header;                // empty when there is none
    std::size_t width = 0;
    bool regular = false;     // nearly every row is that wide
    std::vector<Cells> rows;  // the first rows of data
    std::array<std::optional<std::size_t>, field_count> columns;
    std::array<bool, field_count> chosen{};  // by the user

    bool has(Field field) const { return columns[std::to_underlying(field)].has_value(); }
    bool is_chosen(Field field) const { return chosen[std::to_underlying(field)]; }
    // Unless the user chose it.
    void leave_out(Field field);
    // Empty when the field has no column.
    std::string_view cell(const Cells& row, Field field) const;
    std::string column_name(std::size_t column) const;
    std::string describe() const;
};

// `start` is the table's first bytes, or all of them if `whole`. `choices` are FIELD=COLUMN.
Layout find_layout(std::string_view start, bool whole, std::span<const std::string> choices = {});

// Whether a column is named like a label, which `import` does not read.
bool holds_labels(const Layout& layout);

// Throws when a choice names a column that the table lacks.
void require_chosen_columns(const Layout& layout, std::span<const std::string> choices, std::string_view file);

}  // namespace threadsift::ingest
