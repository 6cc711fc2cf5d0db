#include "core/analysis/score/replay_table.h"

#include "camscope/base/error.h"
#include "core/analysis/score/replay_row.h"
#include "core/base/output_file.h"
#include "core/base/text.h"
#include "core/formats/log/trace_writer.h"
#include "core/formats/overwrite.h"
#include "core/formats/slippi/packed_replays.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <set>

namespace camscope {
namespace {

/// Ends the whole batch, where an Error is only a row.
struct TooManyReplays : std::exception {};

/// A file to score. Several threads share a zip archive, each taking every `stride`th of its replays.
struct ReplayTask {
    std::string path;
    std::string error{}; ///< Why it could not even be listed.
    std::size_t first = 0;
    std::size_t stride = 1;
    std::vector<ReplayRow> rows{};
};

class BatchScorer {
public:
    BatchScorer(const ReplayBatch& batch, const Progress& progress) : m_batch(batch), m_progress(progress) {}

    std::vector<ReplayRow> run() && {
        for (const std::string& path : m_batch.paths)
            addPath(path);
        std::vector<std::future<void>> workers;
        try {
            for (std::size_t i = 0; i < std::min(m_threadCount, m_tasks.size()); ++i)
                workers.push_back(std::async(std::launch::async, [this] { work(); }));
            for (std::future<void>& worker : workers) {
                while (worker.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready)
                    report();
                worker.get();
            }
        } catch (...) {
            m_isStopped = true; // The futures wait for their threads.
            throw;
        }
        return gather();
    }

private:
    void report() const {
        if (m_progress)
            m_progress(m_tasks.empty() ? 0 : std::min(1.0, m_done / static_cast<double>(m_tasks.size())));
    }

    void addFile(const std::filesystem::path& path) {
        std::error_code unknown;
        if (const auto real = std::filesystem::canonical(path, unknown);
            !unknown && !m_seen.insert(real.string()).second)
            return;
        if (++m_fileCount > ReplayBatch::maxReplays)
            throw TooManyReplays();
        const bool isShared = equalIgnoringCase(path.extension().string(), ".zip") &&
                              std::filesystem::is_regular_file(path, unknown);
        const std::size_t stride = isShared ? m_threadCount : 1;
        for (std::size_t first = 0; first < stride; ++first)
            m_tasks.push_back({.path = path.string(), .first = first, .stride = stride});
    }

    /// Links to folders are not followed, since they may form a loop.
    void addFolder(const std::filesystem::path& folder) {
        std::vector<std::filesystem::path> pending{folder};
        std::vector<std::string> files;
        while (!pending.empty()) {
            report();
            const std::filesystem::path current = std::move(pending.back());
            pending.pop_back();
            std::error_code failure;
            for (std::filesystem::directory_iterator entry(current, failure), end; !failure && entry != end;
                 entry.increment(failure)) {
                if (std::error_code unknown; entry->is_directory(unknown)) {
                    if (!entry->is_symlink(unknown))
                        pending.push_back(entry->path());
                } else if (slippi::mayHoldReplays(entry->path()) && !entry->is_other(unknown)) {
                    files.push_back(entry->path().string());
                }
                if (files.size() > ReplayBatch::maxReplays)
                    throw TooManyReplays();
            }
            if (failure)
                m_tasks.push_back({current.string(), "cannot be read: " + failure.message()});
        }
        if (files.empty())
            m_tasks.push_back({folder.string(), "the folder holds no replay (.slp)"});
        std::ranges::sort(files);
        for (const std::string& file : files)
            addFile(file);
    }

    void addPath(const std::string& path) {
        if (std::error_code unknown; std::filesystem::is_directory(path, unknown))
            addFolder(path);
        else
            addFile(path);
    }

    void work() {
        for (std::size_t i = m_next++; i < m_tasks.size() && !m_isStopped; i = m_next++) {
            ReplayTask& task = m_tasks[i];
            double counted = 0;
            try {
                score(task, counted);
            } catch (const Error& error) {
                task.error = error.what();
            }
            m_done += 1 - counted;
        }
    }

    /// `counted` is how much of the task is already in `m_done`.
    void score(ReplayTask& task, double& counted) {
        if (!task.error.empty())
            return;
        const auto member = MemberPath::of(task.path);
        InputFile file(member ? member->container : std::filesystem::path(task.path));
        if (member || !slippi::isPacked(task.path, file.peek(512))) {
            if (task.first == 0)
                addRow(task, task.path, [&] {
                    return member ? slippi::readNamedReplay(file, *member)
                                  : slippi::readReplay(file, task.path);
                });
            return;
        }
        slippi::PackedReplays replays(file, task.path);
        std::size_t count = 0;
        for (std::optional<std::string> name; !m_isStopped && (name = replays.next()); ++count) {
            if (count % task.stride != task.first)
                continue;
            addRow(task, name->empty() ? task.path : task.path + '/' + *name, [&] { return replays.read(); });
            m_done += replays.share() - std::exchange(counted, replays.share());
            if (name->empty())
                return;
        }
        if (count == 0)
            throw Error("the archive holds no replay (.slp)");
    }

    void addRow(ReplayTask& task, std::string file, const std::function<slippi::Replay()>& read) {
        if (++m_rowCount > ReplayBatch::maxReplays) {
            m_isStopped = true;
            throw TooManyReplays();
        }
        ReplayRow& row = task.rows.emplace_back();
        try {
            row = rowFor(read(), m_batch);
        } catch (const Error& error) {
            row.error = error.what();
        } catch (const std::bad_alloc&) {
            row.error = "it does not fit in memory";
        }
        row.file = std::move(file);
    }

    std::vector<ReplayRow> gather() {
        std::vector<ReplayRow> rows;
        for (std::size_t i = 0; i < m_tasks.size(); i += m_tasks[i].stride) {
            const std::ptrdiff_t start = std::ssize(rows);
            std::string error;
            for (ReplayTask& part : std::span(m_tasks).subspan(i, m_tasks[i].stride)) {
                std::ranges::move(std::exchange(part.rows, {}), std::back_inserter(rows));
                if (error.empty())
                    error = part.error;
            }
            std::ranges::sort(rows.begin() + start, rows.end(), {}, &ReplayRow::file);
            if (!error.empty())
                rows.push_back({m_tasks[i].path, error});
        }
        return rows;
    }

    const ReplayBatch& m_batch;
    const Progress& m_progress;
    std::size_t m_threadCount = std::clamp(std::thread::hardware_concurrency(), 1U, 16U);
    std::set<std::string> m_seen; ///< A file that is named twice counts once.
    std::size_t m_fileCount = 0;
    std::vector<ReplayTask> m_tasks;
    std::atomic<std::size_t> m_next = 0;
    std::atomic<std::size_t> m_rowCount = 0;
    std::atomic<double> m_done = 0; ///< In tasks.
    std::atomic<bool> m_isStopped = false;
};

std::string csvLineOf(const ReplayRow& row, bool hasEdits) {
    std::string line;
    const auto addText = [&](std::string_view text) {
        line += ',';
        appendTextCell(line, text);
    };
    const auto addNumber = [&](std::int64_t number, bool isKnown = true) {
        line += isKnown && row.error.empty() ? fmt::format(",{}", number) : ",";
    };
    appendTextCell(line, row.file);
    addText(row.stage);
    addText(fmt::format("{}", fmt::join(row.fighters, " / ")));
    addNumber(row.frameCount);
    addNumber(row.fighterFrames);
    addNumber(row.before.frames);
    addNumber(row.latest().frames, hasEdits);
    const OffScreenSpell worst = row.latest().worst.value_or(OffScreenSpell());
    addText(worst.who);
    addNumber(worst.first, worst.frames > 0);
    addNumber(worst.frames, worst.frames > 0);
    addText(fmt::format("{}", fmt::join(row.warnings, "; ")));
    addText(row.error);
    return line + '\n';
}

} // namespace

void ReplayTotal::add(const ReplayRow& row) {
    ++(row.error.empty() ? scored : failed);
    fighterFrames += row.fighterFrames;
    before += row.before.frames;
    after += row.latest().frames;
}

std::vector<ReplayRow> scoreReplays(const ReplayBatch& batch, const Progress& progress) {
    try {
        return BatchScorer(batch, progress).run();
    } catch (const TooManyReplays&) {
        throw Error(fmt::format("{}: there are more replays than the limit of {} files",
                                listOf(batch.paths, 3), ReplayBatch::maxReplays));
    }
}

void saveReplayTable(std::span<const ReplayRow> rows, bool hasEdits, const std::string& path) {
    requireSameKind(path);
    within(printable(path), [&] {
        OutputFile file(path);
        file.write(
            "file,stage,fighters,frames,fighter_frames,off_screen_before,off_screen_after,worst_fighter,"
            "worst_frame,worst_frames,warnings,error\n");
        for (const ReplayRow& row : rows)
            file.write(csvLineOf(row, hasEdits));
        file.commit();
    });
}

} // namespace camscope
