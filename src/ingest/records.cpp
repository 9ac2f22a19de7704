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

struct Converted {
    std::size_t line = 0;
    Delivery deliver;
    std::string fault;
};

// `texts` is only room, which is used again for each batch.
std::vector<Converted> next_batch(Input& input, const Cutter& cutter, std::string& texts,
                                  const std::function<Delivery(const Record&)>& convert) {
    texts.clear();
    std::vector<std::size_t> lines;
    std::vector<std::size_t> starts{0};
    while (texts.size() < batch_bytes && lines.size() < batch_records) {
        const std::optional<Record> record = next_record(input, cutter);
        if (!record) break;
        texts.reserve(texts.size() + record->text.size() + record_padding);
        texts += record->text;
        lines.push_back(record->line);
        starts.push_back(texts.size());
    }
    texts.append(record_padding, ' ');
    return parallel_map(lines.size(), [&](std::size_t i) -> Converted {
        const Record record{std::string_view(texts).substr(starts[i], starts[i + 1] - starts[i]), lines[i]};
        try {
            return {.line = record.line, .deliver = convert(record)};
        } catch (const Interrupted&) {
            throw;
        } catch (const Error& error) {
            return {.line = record.line, .fault = error.what()};
        }
    });
}

// Storing takes one core, so the next batch is made meanwhile.
void deliver_batches(const std::function<std::vector<Converted>()>& prepare, const std::function<bool()>& at_end,
                     const std::string& file, Intake& intake) {
    for (std::vector<Converted> batch = prepare(); !batch.empty();) {
        auto next = std::async(at_end() ? std::launch::deferred : std::launch::async, prepare);
        for (Converted& record : batch) {
            if (record.deliver) record.deliver();
            if (!record.fault.empty()) intake.bad_row({file, record.line, std::move(record.fault)});
        }
        intake.tick();
        batch = next.get();
    }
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
        const bool too_long = (cut ? cut->size : ahead.size()) > limits::thread_bytes;
        if (too_long || (!cut && last)) {
            input.skip(std::min(ahead.find_first_not_of(blanks), ahead.size()));
            if (!too_long)
                throw cut_off(input.name(), fmt::format("what starts on line {} does not end", input.line()));
            throw Error("{}:{}: the record that starts here is over the limit of {} MiB", input.name(), input.line(),
                        limits::thread_bytes >> 20);
        }
        if (!cut) {
            wanted = std::min(2 * ahead.size(), limits::thread_bytes + 1);
            continue;
        }
        input.skip(cut->gap);
        wanted = 1;
        if (cut->size == 0) continue;
        const Record record{ahead.substr(cut->gap, cut->size), input.line()};
        input.skip(cut->size);
        return record;
    }
}

void process_records(Input& input, const Cutter& cutter, Intake& intake,
                     const std::function<Delivery(const Record&)>& convert) {
    std::string texts;
    deliver_batches([&] { return next_batch(input, cutter, texts, convert); }, [&] { return input.peek().empty(); },
                    input.name(), intake);
}

void process_waiting(Intake& intake, std::string_view query,
                     const std::function<Delivery(const store::Record&)>& convert) {
    store::Query rows = intake.scratch().query(query);
    auto row = rows.begin();
    const auto prepare = [&] {
        std::vector<Converted> batch;
        for (std::size_t bytes = 0; bytes < batch_bytes && row != rows.end(); ++row) {
            bytes += (*row).bytes(0).size();
            batch.push_back({.deliver = convert(*row)});
        }
        return batch;
    };
    deliver_batches(prepare, [&] { return row == rows.end(); }, {}, intake);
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
