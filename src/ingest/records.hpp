// Cutting a stream into records, which are converted on all cores and delivered in their order.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "ingest/input.hpp"
#include "ingest/intake.hpp"

namespace threadsift::ingest {

struct Record {
    std::string text;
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

// None at the end. Throws when the input is cut off, or a record is over the limit.
std::optional<Record> next_record(Input& input, const Cutter& cutter);

// `convert` runs on any thread, and an Error from it makes the record a bad row. What it returns is then called on
// this thread, in the order of the records; an Error from that ends the import.
using Delivery = std::function<void()>;
void process_records(Input& input, const Cutter& cutter, Intake& intake,
                     const std::function<Delivery(const Record&)>& convert);

// The same, for records that need nothing from one another.
void harvest_records(Input& input, const Cutter& cutter, Intake& intake,
                     const std::function<Harvest(const Record&)>& convert);

}  // namespace threadsift::ingest
