#include "ingest/records.hpp"

#include <future>

#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "core/strings.hpp"
#include "ingest/compression.hpp"

namespace threadsift::ingest {
namespace {

// Small enough to stay in the processor's cache between cutting, converting and storing.
constexpr std::size_t batch_bytes = std::size_t{1} << 20;
constexpr std::size_t batch_records = 4096;
// simdjson reads up to this far past the end of its input.
constexpr std::size_t record_padding = 64;

struct Converted {
    std::size_t line = 0;
    Delivery deliver;
    std::string fault;
};

std::vector<Converted> next_batch(Input& input, const Cutter& cutter,
                                  const std::function<Delivery(const Record&)>& convert) {
    std::vector<Record> records;
    for (std::size_t bytes = 0; bytes < batch_bytes && records.size() < batch_records;) {
        std::optional<Record> record = next_record(input, cutter);
        if (!record) break;
        bytes += record->text.size();
        records.push_back(std::move(*record));
    }
    return parallel_map(records.size(), [&](std::size_t i) -> Converted {
        try {
            return {.line = records[i].line, .deliver = convert(records[i])};
        } catch (const Interrupted&) {
            throw;
        } catch (const Error& error) {
            return {.line = records[i].line, .fault = error.what()};
        }
    });
}

}  // namespace

std::optional<Cut> cut_line(std::string_view ahead, bool last) {
    const std::size_t start = ahead.find_first_not_of(blanks);
    if (start == std::string_view::npos) return Cut{.gap = ahead.size()};
    const std::size_t end = ahead.find('\n', start);
    if (end == std::string_view::npos && !last) return std::nullopt;
    return Cut{start, std::min(end, ahead.size()) - start};
}

std::optional<Record> next_record(Input& input, const Cutter& cutter) {
    for (std::size_t wanted = 1;;) {
        const std::string_view ahead = input.peek(wanted);
        if (ahead.empty()) return std::nullopt;
        const bool last = ahead.size() < wanted;
        const std::optional<Cut> cut = cutter(ahead, last);
        if ((cut ? cut->size : ahead.size()) > limits::thread_bytes) {
            throw Error("{}:{}: the record that starts here is over the limit of {} MiB", input.name(), input.line(),
                        limits::thread_bytes >> 20);
        }
        if (!cut) {
            if (last) {
                input.skip(std::min(ahead.find_first_not_of(blanks), ahead.size()));
                throw cut_off(input.name(), fmt::format("what starts on line {} does not end", input.line()));
            }
            wanted = std::min(2 * ahead.size(), limits::thread_bytes + 1);
            continue;
        }
        input.skip(cut->gap);
        wanted = 1;
        if (cut->size == 0) continue;
        Record record{.line = input.line()};
        record.text.reserve(cut->size + record_padding);
        record.text.assign(ahead.substr(cut->gap, cut->size));
        input.skip(cut->size);
        return record;
    }
}

void process_records(Input& input, const Cutter& cutter, Intake& intake,
                     const std::function<Delivery(const Record&)>& convert) {
    const auto prepare = [&] { return next_batch(input, cutter, convert); };
    for (std::vector<Converted> batch = prepare(); !batch.empty();) {
        // Storing takes one core, so the next batch is made meanwhile.
        auto next = std::async(input.peek().empty() ? std::launch::deferred : std::launch::async, prepare);
        for (Converted& record : batch) {
            if (record.deliver) record.deliver();
            if (!record.fault.empty()) intake.bad_row({input.name(), record.line, std::move(record.fault)});
        }
        intake.tick();
        batch = next.get();
    }
}

void harvest_records(Input& input, const Cutter& cutter, Intake& intake,
                     const std::function<Harvest(const Record&)>& convert) {
    process_records(input, cutter, intake, [&](const Record& record) -> Delivery {
        return [&, harvest = convert(record), line = record.line]() mutable {
            intake.add(std::move(harvest), input.name(), line);
        };
    });
}

}  // namespace threadsift::ingest
