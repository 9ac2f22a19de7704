#include "ingest/format.hpp"

namespace threadsift::ingest {

std::span<const Format> all_formats() {
    using Define = Format();
    Define thread_format, reddit_format, discourse_format, github_format, zendesk_format, nhtsa_format,
        stack_exchange_format, page_format, mbox_format, excel_format, csv_format;

    // The more alike a format is to any other text, the later it comes.
    static const std::vector<Format> formats{
        thread_format(),         discourse_format(), reddit_format(), github_format(), zendesk_format(), nhtsa_format(),
        stack_exchange_format(), page_format(),      mbox_format(),   excel_format(),  csv_format(),
    };
    return formats;
}

}  // namespace threadsift::ingest
