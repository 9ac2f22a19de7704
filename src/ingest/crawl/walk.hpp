// The order of a crawl, and what it can leave out.
#pragma once

#include "ingest/crawl/crawl.hpp"
#include "ingest/crawl/ledger.hpp"
#include "ingest/crawl/site.hpp"

namespace threadsift::ingest {

// Starts a run of `saved` once the first listing has been read. After an Error, `report` counts what was stored.
void walk(store::Workspace& workspace, const Site& site, const SavedSite& saved, const CrawlOptions& options,
          const Progress& progress, CrawlReport& report);

}  // namespace threadsift::ingest
