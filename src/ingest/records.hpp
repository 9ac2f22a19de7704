// Cutting a stream into records, which are converted on all cores and delivered in their order.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "ingest/input.hpp"
#include "ingest/intake.hpp"

namespace threadsift::ingest {

// simdjson reads up to this far past the end of its input.
inline constexpr std::size_t record_padding = 64;

struct Record {
    std::string_view text;
    std::size_t line = 0;
};

// The next `gap` bytes are passed over, and the `size` after them are a record, unless that is 0.
struct Cut {
    std::size_t gap = 0;
    std::size_t size = 0;
};

// Makes the next cut in `ahead`, which is never empty. It gives none to see more; if there is no more (`last`), the
// input is cut off. It changes its own state only when it makes a cut.
using Cutter = std::function<std::optional<Cut>(std::string_view ahead, bool last)>;

// Lines that are not blank.
std::optional<Cut> cut_line(std::string_view ahead, bool last);

// Valid until the input is next used; none at the end. Throws when the input is cut off, or a record is over the limit.
std::optional<Record> next_record(Input& input, const Cutter& cutter);

// `convert` runs on any thread, and an Error from it makes the record a bad row. The record's text, which has
// `record_padding` readable bytes after it, lasts only for that call. What `convert` returns is then called on this
// thread, in the order of the records; an Error from that ends the import.
using Delivery = std::function<void()>;
void process_records(Input& input, const Cutter& cutter, Intake& intake,
                     const std::function<Delivery(const Record&)>& convert);

inline Delivery adding(Intake& intake, Thread thread) {
    return [&intake, thread = std::move(thread)]() mutable { intake.add(std::move(thread)); };
}

// process_records, for records that need nothing from one another.
void harvest_records(Input& input, const Cutter& cutter, Intake& intake,
                     const std::function<Harvest(const Record&)>& convert);

// The same for the rows of a query of Intake::scratch, whose first column holds the bulk of each. `convert` runs on
// one thread at a time and may use that database; what it returns may not.
void process_waiting(Intake& intake, std::string_view query,
                     const std::function<Delivery(const store::Record&)>& convert);

}  // namespace threadsift::ingest
