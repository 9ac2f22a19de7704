// Standard output: a verb's rows, in the style that was asked for.
#pragma once

#include "app/csv.hpp"
#include "cli/command_line.hpp"
#include "cli/messages.hpp"

namespace threadsift::cli {

// The other end of the pipe has all that it wants, as with `| head`.
struct ReaderLeft {};

class Output {
public:
    Output(const app::Verb& verb, const app::Arguments& arguments, Style style, Messages& messages);

    void add(Json row);
    void flush();

    std::size_t rows() const { return rows_; }

private:
    void write(std::string_view text);
    void check_writing() const;
    void write_table();

    const app::Verb& verb_;
    const app::Arguments& arguments_;
    Style style_;
    Messages& messages_;
    app::CsvWriter csv_;
    std::vector<Json> table_;
    std::size_t rows_ = 0;
};

}  // namespace threadsift::cli
