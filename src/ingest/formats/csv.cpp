// CSV and TSV.
#include <re2/re2.h>

#include "core/strings.hpp"
#include "ingest/format.hpp"
#include "ingest/table/table.hpp"

namespace threadsift::ingest {
namespace {

// Much text looks a little like a table, so a file that was only found in a folder must be named like one.
bool recognises(const Sample& sample) {
    static const RE2 table_name(R"((?i)\.(csv|tsv|tab)(\.(gz|zst|bz2|xz))?$)");
    const bool named_like_one = RE2::PartialMatch(sample.name, table_name);
    const std::size_t text_bytes = named_like_one ? sample.start.find('\n') : sample.start.size();
    // A post may hold a line of JSON too.
    const bool is_json = !sample.records.empty() && trim(sample.start).find_first_of("{[") == 0;
    if (sample.start.substr(0, text_bytes).contains('\0') || is_json) return false;
    if (sample.named && named_like_one) return true;
    if (!sample.named && !named_like_one) return false;

    const Layout layout = find_layout(sample.start, sample.whole);
    if (named_like_one) return holds_posts(layout);
    const bool has_more_than_text =
        std::ranges::count_if(layout.columns, [](const auto& column) { return column.has_value(); }) > 1;
    if (layout.header.empty()) return layout.regular && layout.has(Field::time) && holds_posts(layout);
    if (layout.rows.empty()) return !sample.whole && has_more_than_text;  // its first row is longer than the sample
    return layout.width > 1 && (layout.regular || has_more_than_text);
}

void read(Input& input, Intake& intake) { read_table(input, layout_of(input, intake.options()), intake); }

}  // namespace

Format csv_format() { return {"csv", recognises, read, finish_tables}; }

}  // namespace threadsift::ingest
