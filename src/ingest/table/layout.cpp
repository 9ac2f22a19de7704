#include "ingest/table/layout.hpp"

#include <map>

#include <fmt/ranges.h>

#include "core/error.hpp"
#include "core/strings.hpp"
#include "ingest/table/column_names.hpp"

namespace threadsift::ingest {
namespace {

constexpr std::size_t sample_rows = 300;
constexpr std::size_t most_rows_above = 20;
constexpr std::size_t longest_name = 80;

// "Date Posted (UTC)" is "dateposted".
std::string simplified(std::string_view name) {
    if (name.size() > longest_name) return {};
    std::string simple = to_lower(name.substr(0, name.find('(')));
    std::erase_if(simple, [](char c) { return static_cast<unsigned char>(c) < 0x80 && !is_letter(c) && !is_digit(c); });
    return simple;
}

auto usual_names(std::size_t field) {
    return std::views::split(field_names[field].columns, ' ') |
           std::views::transform([](auto name) { return std::string_view(name); });
}

struct Choice {
    std::size_t field;
    std::string column;
};

Choice parse_choice(std::string_view choice) {
    const std::size_t equals = choice.find('=');
    const auto* const found =
        std::ranges::find(field_names, to_lower(trim(choice.substr(0, equals))), &FieldNames::field);
    if (equals == std::string_view::npos || found == field_names.end()) {
        throw UsageError("--map takes FIELD=COLUMN, not \"{}\". The fields are {}", choice,
                         fmt::join(field_names | std::views::transform(&FieldNames::field), ", "));
    }
    return {static_cast<std::size_t>(found - field_names.begin()), std::string(trim(choice.substr(equals + 1)))};
}

std::optional<std::size_t> column_called(const Layout& layout, const std::string& name) {
    for (const bool exact : {true, false}) {
        for (std::size_t column = 0; column < layout.header.size() && !simplified(name).empty(); ++column) {
            if (exact ? layout.header[column] == name : simplified(layout.header[column]) == simplified(name))
                return column;
        }
    }
    const auto number = number_in(name);
    return number >= 1 && number <= layout.width ? std::optional(static_cast<std::size_t>(*number) - 1) : std::nullopt;
}

std::vector<Cells> first_rows(std::string_view start, bool whole, char separator) {
    std::vector<Cells> rows;
    while (rows.size() < sample_rows) {
        auto row = take_row(start, whole, separator);
        if (!row) break;
        rows.push_back(std::move(*row));
    }
    return rows;
}

std::size_t count_known_names(const Cells& row, std::span<const Choice> choices) {
    static const auto usual = std::views::iota(std::size_t{0}, field_count) | std::views::transform(usual_names) |
                              std::views::join | std::ranges::to<std::set<std::string_view>>();
    return std::ranges::count_if(row, [&](const std::string& cell) {
        const std::string name = simplified(cell);
        const auto chooses = [&](const Choice& choice) {
            return !number_in(name) && simplified(choice.column) == name;
        };
        return !name.empty() && (usual.contains(name) || std::ranges::any_of(choices, chooses));
    });
}

bool is_value(const std::string& cell) {
    return cell.size() > longest_name || number_in(cell) || !time_in(cell, {}).empty() || cell.contains("://");
}

// With the number of usual names in its header.
std::pair<Layout, std::size_t> lay_out(std::vector<Cells> rows, char separator, std::span<const Choice> choices) {
    Layout layout{.separator = separator};
    std::map<std::size_t, std::size_t> widths;
    for (const Cells& row : rows) widths[row.size()] += is_empty_row(row) ? 0 : 1;
    for (const auto& [width, count] : widths) {
        if (layout.width == 0 || count >= widths[layout.width]) layout.width = width;
    }

    // A title above the header fills one cell, or is a label and its value.
    const auto filled = [](const Cells& row) { return row.size() - std::ranges::count(row, ""); };
    std::size_t known = 0;
    std::optional<std::size_t> header;
    std::optional<std::size_t> first_full;
    for (std::size_t i = 0; i < std::min(rows.size(), most_rows_above); ++i) {
        const bool is_full = rows[i].size() >= layout.width && filled(rows[i]) * 2 > layout.width;
        if (is_full && !first_full) first_full = i;
        const std::size_t count = count_known_names(rows[i], choices);
        if (count > known && (count > 1 || (first_full.value_or(i) == i && std::ranges::none_of(rows[i], is_value)))) {
            known = count;
            header = i;
        }
    }
    if (!header && first_full && std::ranges::none_of(rows[*first_full], is_value)) {
        const auto is_name = [](const std::string& cell) {
            return std::ranges::count(cell, ' ') < 3 && !cell.ends_with('.');
        };
        if (std::ranges::all_of(rows[*first_full], is_name)) header = first_full;
    }
    layout.rows_above = header ? *header + 1 : first_full.value_or(0);
    if (header) layout.header = rows[*header];
    if (header) layout.width = layout.header.size();

    for (Cells& row : rows | std::views::drop(layout.rows_above)) {
        if (!is_empty_row(row)) layout.rows.push_back(std::move(row));
    }
    constexpr double regular_share = 0.75;
    const auto full_rows = std::ranges::count(layout.rows, layout.width, &Cells::size);
    layout.regular = static_cast<double>(full_rows) >= regular_share * static_cast<double>(layout.rows.size());
    return {std::move(layout), known};
}

// What the sample holds in one column, as shares of its cells that have a value.
struct Contents {
    std::size_t values = 0;
    double numbers = 0;
    double times = 0;
    double links = 0;
    double words = 0;  // in the average cell
};

Contents contents_of(const Layout& layout, std::size_t column) {
    constexpr std::size_t longest_time = 48;
    Contents sum;
    for (const Cells& row : layout.rows) {
        if (column >= row.size() || is_missing(row[column])) continue;
        const std::string& cell = row[column];
        ++sum.values;
        sum.numbers += number_in(cell) ? 1 : 0;
        sum.times += cell.size() <= longest_time && !time_in(cell, {}).empty() ? 1 : 0;
        sum.links += !cell.contains(' ') && (cell.starts_with("http") || cell.starts_with('/')) ? 1 : 0;
        sum.words += static_cast<double>(std::ranges::count(cell, ' ') + 1);
    }
    for (double* share : {&sum.numbers, &sum.times, &sum.links, &sum.words})
        *share /= std::max(static_cast<double>(sum.values), 1.0);
    return sum;
}

// A name alone can mislead: "comments" may be a count, "name" an id, and "topic" a category.
bool suits(Field field, const Layout& layout, std::size_t column) {
    const Contents contents = contents_of(layout, column);
    const std::string name = simplified(layout.header[column]);
    if (contents.values == 0) return true;
    switch (field) {
        case Field::title:
        case Field::text:
        case Field::reply:
            return contents.numbers < 1;
        case Field::time:
        case Field::reply_time:
            return contents.times > 0;
        case Field::number:
            return contents.numbers > 0;
        case Field::url:
            return contents.links > 0;
        case Field::author:
            return name != "name" || std::ranges::none_of(layout.rows, [&](const Cells& row) {
                       return column < row.size() && (row[column].starts_with("t1_") || row[column].starts_with("t3_"));
                   });
        case Field::thread:
            return name != "topic" || contents.numbers == 1 || (contents.words > 2 && !column_called(layout, "title"));
        // Only `export` means by it what we do.
        case Field::source:
            return column_called(layout, "id").has_value() && contents.words == 1;
        default:
            return true;
    }
}

void map_by_name(Layout& layout) {
    for (std::size_t field = 0; field < field_count; ++field) {
        const auto what = static_cast<Field>(field);
        if (layout.chosen[field] || (what > Field::reply && !layout.has(Field::reply))) continue;
        for (const std::string_view name : usual_names(field)) {
            const auto column = column_called(layout, std::string(name));
            const bool shares = what == Field::url && column == layout.columns[std::to_underlying(Field::thread)];
            if (!column || (std::ranges::contains(layout.columns, column) && !shares) || !suits(what, layout, *column))
                continue;
            layout.columns[field] = column;
            break;
        }
    }
}

// For columns without a name, or with an unusual one.
void map_by_contents(Layout& layout) {
    std::vector<Contents> contents(layout.width);
    for (std::size_t column = 0; column < layout.width; ++column) contents[column] = contents_of(layout, column);
    const auto candidates = [&](const auto& fits) {
        std::vector<std::size_t> found;
        for (std::size_t column = 0; column < layout.width; ++column) {
            if (contents[column].values > 0 && !std::ranges::contains(layout.columns, column) && fits(contents[column]))
                found.push_back(column);
        }
        return found;
    };
    const auto offer = [&](Field field, std::size_t column) {
        if (!layout.has(field) && !layout.is_chosen(field)) layout.columns[std::to_underlying(field)] = column;
    };
    const auto offer_if_alone = [&](Field field, const auto& fits) {
        if (const auto found = candidates(fits); found.size() == 1) offer(field, found.front());
    };

    constexpr double words_of_prose = 4;
    constexpr double words_of_name = 2.5;
    const auto prose = candidates([](const Contents& c) { return c.words >= words_of_prose && c.times < 0.5; });
    if (!prose.empty())
        offer(Field::text, std::ranges::max(prose, {}, [&](std::size_t column) { return contents[column].words; }));
    offer_if_alone(Field::time, [](const Contents& c) { return c.times > 0.5 && c.numbers < 0.5; });
    if (!layout.header.empty()) return;
    offer_if_alone(Field::url, [](const Contents& c) { return c.links > 0.5; });
    offer_if_alone(Field::title, [](const Contents& c) { return c.words > words_of_name && c.times < 0.5; });
    offer_if_alone(Field::author,
                   [](const Contents& c) { return c.words <= words_of_name && c.numbers + c.times + c.links < 0.5; });
}

std::string list_columns(const Layout& layout, bool unused_only) {
    std::vector<std::string> names;
    for (std::size_t column = 0; column < layout.width; ++column) {
        if (!unused_only || !std::ranges::contains(layout.columns, column)) names.push_back(layout.column_name(column));
    }
    return shorten(fmt::to_string(fmt::join(names, ", ")), 400);
}

}  // namespace

std::string_view Layout::cell(const Cells& row, Field field) const {
    const std::optional<std::size_t> column = columns[std::to_underlying(field)];
    return column && *column < row.size() ? row[*column] : std::string_view();
}

void Layout::leave_out(Field field) {
    if (!is_chosen(field)) columns[std::to_underlying(field)].reset();
}

std::string Layout::column_name(std::size_t column) const {
    return column < header.size() && !header[column].empty()
               ? fmt::format("\"{}\"", shorten(header[column], longest_name))
               : std::to_string(column + 1);
}

std::string Layout::describe() const {
    std::vector<std::string> pairs;
    for (std::size_t field = 0; field < field_count; ++field) {
        if (columns[field])
            pairs.push_back(fmt::format("{}={}", field_names[field].field, column_name(*columns[field])));
    }
    const std::string unused = list_columns(*this, true);
    return fmt::format("{}{}{}{}", fmt::join(pairs, " "), pairs.empty() || unused.empty() ? "" : "; ",
                       unused.empty() ? "" : "not used: ", unused);
}

bool holds_labels(const Layout& layout) {
    constexpr std::array names{"defect", "criticality", "hazard", "symptom", "components", "solved", "usefulness"};
    // `export` writes its verdicts under the same names.
    return !layout.has(Field::source) &&
           std::ranges::any_of(names, [&](const char* name) { return column_called(layout, name).has_value(); });
}

Layout find_layout(std::string_view start, bool whole, std::span<const std::string> choices) {
    const auto parsed = choices | std::views::transform(parse_choice) | std::ranges::to<std::vector>();
    Layout layout;
    std::tuple<std::size_t, bool> best;
    // Commas come last, since prose is full of them.
    for (const char separator : {'\t', ';', '|', ','}) {
        auto [tried, known] = lay_out(first_rows(start, whole, separator), separator, parsed);
        const std::tuple merit(known, tried.regular && tried.width > 1);
        if (merit > best || layout.width == 0 || (merit == best && tried.width > layout.width && !std::get<1>(best))) {
            layout = std::move(tried);
            best = merit;
        }
    }
    for (const auto& [field, column] : parsed) {
        layout.columns[field] = column_called(layout, column);
        layout.chosen[field] = true;
    }
    map_by_name(layout);
    // Discourse's reply links name a post's number, and not its id.
    if (const auto link = column_called(layout, "replytopostnumber");
        link && link == layout.columns[std::to_underlying(Field::reply_to)] && layout.has(Field::number))
        layout.leave_out(Field::id);
    map_by_contents(layout);
    return layout;
}

void require_chosen_columns(const Layout& layout, std::span<const std::string> choices, std::string_view file) {
    for (const auto& [field, column] : choices | std::views::transform(parse_choice)) {
        if (column.empty() || layout.columns[field]) continue;
        throw UsageError("{} has no column \"{}\" for --map. Its columns are {}", file, column,
                         list_columns(layout, false));
    }
}

}  // namespace threadsift::ingest
