#include "ingest/table/table.hpp"

#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/strings.hpp"
#include "core/thread_json.hpp"
#include "ingest/charset.hpp"
#include "ingest/compression.hpp"
#include "ingest/limits.hpp"
#include "ingest/table/rows.hpp"

namespace threadsift::ingest {
namespace {

constexpr std::size_t sample_bytes = std::size_t{256} << 10;

// A thread's key is the place of its first row. A row's place holds that key in its upper half and a rising number in
// its lower, so reading by place gives each thread whole, in the files' order.
constexpr std::string_view tables = R"(
    CREATE TABLE IF NOT EXISTS table_threads (key INTEGER PRIMARY KEY, source TEXT, id TEXT, UNIQUE (id, source));
    CREATE TABLE IF NOT EXISTS table_rows (place INTEGER PRIMARY KEY, number REAL, piece TEXT);
    CREATE TABLE IF NOT EXISTS table_copies (content INTEGER PRIMARY KEY, copies INTEGER);
    CREATE TABLE IF NOT EXISTS table_ids (id INTEGER PRIMARY KEY, words INTEGER);
    DELETE FROM table_copies;
    DELETE FROM table_ids)";

Cutter cutter_for(const Layout& layout) {
    return [&layout](std::string_view ahead, bool last) -> std::optional<Cut> {
        const std::optional<Cut> cut = cut_row(ahead, last, layout.separator);
        if (!cut || cut->size < ahead.size() || !layout.regular) return cut;
        // A last row that lacks both cells and its line end is cut off.
        const Cells cells = split_row(ahead, layout.separator);
        return cells.size() < layout.width && !is_empty_row(cells) ? std::nullopt : cut;
    };
}

void skip_rows_above(Input& csv, const Layout& layout) {
    for (std::size_t i = 0; i < layout.rows_above; ++i) next_record(csv, std::bind_back(cut_row, layout.separator));
}

bool depends_on_order(std::string_view date) {
    DateOrderVotes votes;
    votes.add(date);
    return votes.undecided() || votes.order();
}

Error undecided_dates(std::string_view file, std::size_t line, std::string_view date) {
    return Error(
        "{}:{}: nothing in its column tells whether \"{}\" has the day or the month first. Add --dates day-first or "
        "--dates month-first",
        file, line, date);
}

// Reads the whole column, since the one date that settles it may be the last.
DateOrder vote_on_dates(const Path& file, const std::string& name, const Layout& layout) {
    Input csv(name, file_source(file));
    skip_rows_above(csv, layout);
    const Cutter cutter = cutter_for(layout);
    DateOrderVotes votes;
    std::optional<Error> undecided;
    while (const std::optional<Record> record = next_record(csv, cutter)) {
        const Cells row = split_row(record->text, layout.separator);
        for (const Field field : {Field::time, Field::reply_time}) {
            votes.add(layout.cell(row, field));
            if (!undecided && votes.undecided())
                undecided = undecided_dates(name, record->line, layout.cell(row, field));
        }
    }
    if (votes.undecided()) throw Error("{}", undecided->what());
    return votes.order().value_or(DateOrder::month_first);
}

void check_width(Cells& row, const Layout& layout) {
    while (row.size() > layout.width && row.back().empty()) row.pop_back();
    if (row.size() > layout.width || (row.size() < layout.width && layout.regular)) {
        throw Error("the row has {}, and the table {}", counted(row.size(), "cell"), counted(layout.width, "column"));
    }
}

class TableReader {
public:
    TableReader(const std::string& name, RowRules rules, bool order_known, Intake& intake)
        : name_(name), rules_(std::move(rules)), order_known_(order_known), intake_(intake) {}

    void read(Input& csv) {
        skip_rows_above(csv, rules_.layout);
        process_records(csv, cutter_for(rules_.layout), intake_, std::bind_front(&TableReader::convert, this));
        if (unknown_times_ > 0)
            intake_.note(fmt::format("{}: the time is unknown in {}, such as {}", name_, counted(unknown_times_, "row"),
                                     unknown_time_));
    }

private:
    Delivery convert(const Record& record) {
        const Layout& layout = rules_.layout;
        if (!is_utf8(record.text)) {
            return [this, line = record.line] {
                throw Error(
                    "{}:{}: the text is not UTF-8. Name its character set; Excel on Windows mostly writes --encoding "
                    "windows-1252",
                    name_, line);
            };
        }
        Cells row = split_row(record.text, layout.separator);
        if (is_empty_row(row) || row == layout.header) return {};
        if (layout.cell(row, Field::time).empty() && is_total_row(row))
            return [this] { intake_.leave_out("total row"); };
        check_width(row, layout);

        Thread thread = thread_in(row, rules_);
        const Post& post = thread.posts.front();
        const bool grouped = rules_.grouping != Grouping::none;
        const bool has_words = !thread.title.empty() || !post.text.empty() || !post.quotes.empty();
        if (!grouped && !has_words && (post.author.empty() || post.time.empty()))
            return [this] { intake_.leave_out("textless row"); };
        const std::string_view date = layout.cell(row, Field::time);
        if (!order_known_ && !post.time.empty() && time_in(date, DateOrder::day_first) != post.time) {
            return [this, line = record.line, date = std::string(date)] { throw undecided_dates(name_, line, date); };
        }
        const std::string unread = post.time.empty() && !is_missing(date)
                                       ? fmt::format("\"{}\" on line {}", shorten(date, 40), record.line)
                                       : "";
        if (!grouped) {
            return [this, unread, thread = std::move(thread)]() mutable {
                count_unread(unread);
                if (!thread.posts.front().id.empty()) tell_from_namesakes(thread);
                if (!rules_.known_by_content || tell_from_copies(thread)) intake_.add(std::move(thread));
            };
        }
        return [this, unread, name = std::pair(thread.source, thread.id),
                number = number_in(layout.cell(row, Field::number)), piece = write_thread(thread)] {
            count_unread(unread);
            intake_.scratch().run("INSERT INTO table_rows VALUES ((? << 32) + total_changes(), ?, ?)", key_of(name),
                                  number, piece);
        };
    }

    // Rows with one author, minute and text are one post. With less to go by, a row like an earlier one may be another
    // report, and gets an id of its own. Returns whether to keep it.
    bool tell_from_copies(Thread& thread) {
        const std::int64_t copy = *intake_.scratch().integer(
            "INSERT INTO table_copies VALUES (?, 1) ON CONFLICT DO UPDATE SET copies = copies + 1 RETURNING copies",
            combine(hash_bytes(thread.source), hash_bytes(thread.id)));
        if (copy == 1) return true;
        const Post& post = thread.posts.front();
        if (!post.author.empty() && post.time.contains('T')) {
            intake_.leave_out("repeated row");
            return false;
        }
        intake_.note(
            fmt::format("{}: some rows repeat earlier ones. Without both an author and a time of day they may "
                        "be separate posts, so all are kept.",
                        name_));
        thread.id += fmt::format("-{}", copy);
        return true;
    }

    // The first rows did not show that rows share ids. One with an earlier row's id and other words is a reply to it.
    void tell_from_namesakes(Thread& thread) {
        store::Database& scratch = intake_.scratch();
        const Hash id = combine(hash_bytes(thread.source), hash_bytes(thread.id));
        const Hash words = hash_bytes(thread.posts.front().text);
        if (scratch.run("INSERT OR IGNORE INTO table_ids VALUES (?, ?)", id, words) > 0 ||
            scratch.integer("SELECT words = ? FROM table_ids WHERE id = ?", words, id) == 1)
            return;
        intake_.note(fmt::format("{}: some rows have the id of an earlier one, and join its thread.", name_));
        thread.posts.front().id.clear();
        thread.opening_missing = true;
    }

    void count_unread(const std::string& date) {
        if (!date.empty() && unknown_times_++ == 0) unknown_time_ = date;
    }

    std::int64_t key_of(const std::pair<std::string, std::string>& name) {
        if (name != last_name_) {
            store::Database& scratch = intake_.scratch();
            const bool is_new =
                scratch.run("INSERT OR IGNORE INTO table_threads VALUES (NULL, ?, ?)", name.first, name.second) > 0;
            last_key_ = is_new ? scratch.last_key()
                               : *scratch.integer("SELECT key FROM table_threads WHERE source = ? AND id = ?",
                                                  name.first, name.second);
            last_name_ = name;
        }
        return last_key_;
    }

    const std::string& name_;
    const RowRules rules_;
    const bool order_known_;
    Intake& intake_;
    std::size_t unknown_times_ = 0;
    std::string unknown_time_;
    std::pair<std::string, std::string> last_name_;
    std::int64_t last_key_ = 0;
};

struct Row {
    std::optional<double> number;
    std::optional<Seconds> time;
    Thread piece;
};

// A later row with a post's id is an edit of it only if the author and the time agree.
void drop_clashing_ids(std::vector<Post>& posts) {
    std::map<std::string, const Post*> first;
    for (Post& post : posts) {
        const Post& other = *first.emplace(post.id, &post).first->second;
        const bool other_author = !post.author.empty() && !other.author.empty() && post.author != other.author;
        if (post.text != other.text && (other_author || parse_time(post.time) != parse_time(other.time)))
            post.id.clear();
    }
}

// In the order of their numbers, else of their times, else of the file. Each fact comes from the first row that has it.
Thread assemble(std::vector<Row> rows) {
    if (std::ranges::all_of(rows, [](const Row& row) { return row.number.has_value(); })) {
        std::ranges::stable_sort(rows, {}, &Row::number);
    } else if (std::ranges::all_of(rows, [](const Row& row) { return row.time.has_value(); })) {
        std::ranges::stable_sort(rows, {}, &Row::time);
    }
    Thread thread = std::move(rows.front().piece);
    thread.opening_missing =
        rows.front().number > 1 || (!thread.posts.front().reply_to.empty() && thread.title.empty());
    for (Row& row : rows | std::views::drop(1)) {
        for (const auto field : {&Thread::forum, &Thread::product, &Thread::title, &Thread::url}) {
            if ((thread.*field).empty()) thread.*field = std::move(row.piece.*field);
        }
        thread.posts.push_back(std::move(row.piece.posts.front()));
    }
    drop_clashing_ids(thread.posts);
    return thread;
}

}  // namespace

Layout layout_of(Input& csv, const ImportOptions& options) {
    constexpr std::size_t enough_rows = 3;
    for (std::size_t bytes = sample_bytes;; bytes *= 4) {
        const std::string_view start = csv.peek(bytes + 1);
        const bool whole = start.size() <= bytes;
        Layout layout = find_layout(start.substr(0, bytes), whole, options.columns);
        if (whole || layout.rows.size() >= enough_rows || bytes > limits::post_bytes) return layout;
    }
}

bool holds_posts(const Layout& layout) { return layout.has(Field::text) || layout.has(Field::title); }

void read_table(Input& csv, Layout layout, Intake& intake) {
    const ImportOptions& options = intake.options();
    if (layout.width == 0) throw cut_off(csv.name(), "a quote in its first row does not end");
    if (layout.width > limits::columns)
        throw Error("{} is over the limit of {}", csv.name(), counted(limits::columns, "column"));
    require_chosen_columns(layout, options.columns, csv.name());
    if (!holds_posts(layout)) {
        throw Error("no column of {} looks like the text of a post ({}). Name it with --map text=COLUMN", csv.name(),
                    to_utf8(layout.describe()));
    }
    intake.scratch().run_script(tables);
    RowRules rules = rules_for(std::move(layout), site_of(options));
    intake.note(fmt::format("Columns: {}. Change them with --map FIELD=COLUMN.", to_utf8(rules.layout.describe())));
    if (holds_labels(rules.layout))
        intake.note("Some columns hold labels, which `threadsift label import FILE` reads.");
    if (rules.grouping > Grouping::thread_column) {
        intake.note(fmt::format("Rows with the same {} are one thread; --map thread= keeps them apart.",
                                rules.grouping == Grouping::title ? "title" : "address"));
    }

    const auto has_ordered_date = [&](const Cells& row) {
        return depends_on_order(rules.layout.cell(row, Field::time)) ||
               depends_on_order(rules.layout.cell(row, Field::reply_time));
    };
    if (options.date_order || std::ranges::none_of(rules.layout.rows, has_ordered_date)) {
        rules.date_order = options.date_order.value_or(DateOrder::month_first);
        return TableReader(csv.name(), std::move(rules), options.date_order.has_value(), intake).read(csv);
    }
    rules.date_order = vote_on_dates(csv.as_file(), csv.name(), rules.layout);
    Input again(csv.name(), file_source(csv.as_file()));
    TableReader(csv.name(), std::move(rules), true, intake).read(again);
}

void finish_tables(Intake& intake) {
    store::Database& scratch = intake.scratch();
    scratch.run_script(tables);
    std::vector<Row> rows;
    std::int64_t key = 0;
    process_waiting(
        intake, "SELECT piece, number, place >> 32 FROM table_rows ORDER BY place", [&](const store::Record& row) {
            Delivery finished;
            if (std::exchange(key, row.integer(2)) != row.integer(2) && !rows.empty())
                finished = adding(intake, assemble(std::exchange(rows, {})));
            Thread piece = parse_thread(row.bytes(0));
            if (rows.size() == limits::thread_posts) {
                throw Error(
                    "thread {} is over the limit of {}; check its column with --dry-run and --map thread=COLUMN",
                    piece.id, counted(limits::thread_posts, "post"));
            }
            rows.push_back({row.is_null(1) ? std::nullopt : std::optional(row.real(1)),
                            parse_time(piece.posts.front().time), std::move(piece)});
            return finished;
        });
    if (!rows.empty()) intake.add(assemble(std::move(rows)));
    // CSV files and workbooks both end here.
    scratch.run_script("DELETE FROM table_rows");
}

}  // namespace threadsift::ingest
