// Tables with a post or a thread in each row. CSV files and Excel's sheets both come through here.
#pragma once

#include "ingest/input.hpp"
#include "ingest/intake.hpp"
#include "ingest/table/layout.hpp"

namespace threadsift::ingest {

Layout layout_of(Input& csv, const ImportOptions& options);

bool holds_posts(const Layout& layout);

void read_table(Input& csv, Layout layout, Intake& intake);

// Puts together the threads whose posts were in several rows, which may be anywhere in the import's files.
void finish_tables(Intake& intake);

}  // namespace threadsift::ingest
