#include "app/csv.hpp"

#include <fmt/ranges.h>

#include "core/strings.hpp"

namespace threadsift::app {
namespace {

std::string csv_cell(const Json& value) {
    std::string text = cell_text(value);
    const std::string_view visible = trim(text);
    const bool may_be_formula = !text.empty() && (text[0] == '\t' || text[0] == '\r' ||
                                                  (!visible.empty() && std::string_view("=+-@").contains(visible[0])));
    if (may_be_formula && !value.is_number()) text.insert(0, "'");
    // Some spreadsheets split at semicolons or tabs.
    if (text.find_first_of(",;\t\"\r\n") == std::string::npos) return text;

    std::string quoted = "\"";
    for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
    return quoted + '"';
}

}  // namespace

std::string cell_text(const Json& value) {
    if (value.is_null()) return {};
    if (value.is_string()) return value.get<std::string>();
    if (!value.is_array() || std::ranges::any_of(value, &Json::is_structured)) return dump(value);
    std::vector<std::string> items;
    for (const Json& item : value) items.push_back(cell_text(item));
    return fmt::to_string(fmt::join(items, "; "));
}

void CsvWriter::add(Json row) {
    waiting_.push_back(verb_.flatten ? verb_.flatten(row) : std::move(row));
    for (const auto& [key, value] : waiting_.back().items()) {
        if (!has_header_ && !std::ranges::contains(keys_, key)) keys_.push_back(key);
    }
    if (verb_.flatten) finish();
}

void CsvWriter::finish() {
    const auto write_line = [&](const auto& value_of) {
        std::vector<std::string> cells;
        cells.reserve(keys_.size());
        for (const std::string& key : keys_) cells.push_back(csv_cell(value_of(key)));
        write_(fmt::format("{}\r\n", fmt::join(cells, ",")));
    };
    if (keys_.empty()) keys_ = verb_.columns | std::views::transform(&Column::key) | std::ranges::to<std::vector>();
    if (!keys_.empty() && !std::exchange(has_header_, true))
        write_line([](const std::string& key) { return Json(key); });
    for (const Json& row : std::exchange(waiting_, {}))
        write_line([&](const std::string& key) -> const Json& { return member(row, key); });
}

}  // namespace threadsift::app
