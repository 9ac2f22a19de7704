// How a thread that is imported again, or in pieces, becomes one thread. Nothing here touches the database.
#pragma once

#include <vector>

#include "core/thread.hpp"

namespace threadsift::store {

// Gives each post without an id one made from its author, time and text.
void name_posts(Thread& thread);

// Merges the pieces into `thread`, in order; it has no posts when it is new. Posts are added or replaced, never
// removed. With `refuse_strangers`, throws when a piece is plainly another thread that shares the id.
void merge_pieces(Thread& thread, std::vector<Thread> pieces, bool refuse_strangers);

// Drops links to the post itself and links that close a circle, and sets aside links to missing posts until those
// arrive. Returns how many it dropped or set aside.
std::size_t mend_reply_links(Thread& thread);

}  // namespace threadsift::store
