// From a table's rows to posts and threads.
#pragma once

#include "core/thread.hpp"
#include "ingest/table/layout.hpp"

namespace threadsift::ingest {

// What makes rows one thread.
enum class Grouping : std::uint8_t { none, thread_column, address, title };

struct RowRules {
    Layout layout;
    Grouping grouping = Grouping::none;
    bool known_by_content = false;      // a row has neither an id nor an address of its own
    bool links_lead_elsewhere = false;  // to other sites, so they say nothing of the source
    bool replies_lack_titles = false;   // so that an address alone names a thread
    std::string site;                   // for addresses that are only a path
    DateOrder date_order = DateOrder::month_first;
};

RowRules rules_for(Layout layout, std::string site);

// A thread, or with grouping the piece of one. Throws when the row cannot be read.
Thread thread_in(const Cells& row, const RowRules& rules);

}  // namespace threadsift::ingest
