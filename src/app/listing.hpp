// What the verbs that list things share.
#pragma once

#include <vector>

#include "app/verb.hpp"
#include "store/filter.hpp"

namespace threadsift::app {

// `own`, then the shared filters, then `limit` and `offset`.
std::vector<Parameter> with_filters(std::vector<Parameter> own = {});
std::vector<Parameter> with_filters_only(std::vector<Parameter> own = {});
std::vector<Parameter> with_paging(std::vector<Parameter> own = {});

store::Filter filter_of(Session& session, const Arguments& arguments);

// The rows [begin, end) that `offset` and `limit` ask for, out of `total`.
struct Page {
    std::size_t begin;
    std::size_t end;
};
Page page_of(const Arguments& arguments, std::size_t total);

// How every list starts a thread's row: id, source, ref (what `show` takes), title, forum, product, date, url, posts.
// A thread without a title gets the start of its opening post.
Json thread_row(store::Workspace& workspace, store::ThreadKey key);

// Throws when nothing has been analysed; says so in a note when some threads are not.
void require_analysis(Session& session);

// The filter's condition, with two more values for a query that ends in "LIMIT ? OFFSET ?".
store::Condition paged_condition(const store::Filter& filter, const Arguments& arguments);

}  // namespace threadsift::app
