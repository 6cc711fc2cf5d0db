#include "camscope/app/comparing.h"

#include "camscope/app/actions.h"
#include "camscope/app/document.h"
#include "camscope/widgets/compare_panel.h"
#include "camscope/widgets/theme.h"

#include <QAction>

#include <algorithm>

namespace camscope {

Comparing::Comparing(Document& document, const Actions& actions, ComparePanel& panel)
    : m_document(document), m_panel(panel) {
    // A drag finishes many runs a second, and only the last is worth a pass.
    m_pause.setSingleShot(true);
    m_pause.setInterval(40);
    connect(&m_pause, &QTimer::timeout, this, &Comparing::examineNow);
    connect(&document, &Document::runAdvanced, this, &Comparing::examineSoon);
    connect(&document, &Document::opened, this, [this](Document::Opening opening) {
        m_task.cancel();
        if (opening == Document::Opening::Fresh)
            forget();
    });
    connect(&m_task, &BackgroundTask::failed, &panel, &ComparePanel::setReport);
    connect(&panel, &ComparePanel::sidesChosen, this, &Comparing::choose);
    connect(&panel, &ComparePanel::choicesChanged, this, &Comparing::examineSoon);
    connect(actions.nextDifference, &QAction::triggered, this, [this] { goToDifference(true); });
    connect(actions.previousDifference, &QAction::triggered, this, [this] { goToDifference(false); });
}

void Comparing::open(std::vector<OpenFile> files, const EditList& edits, std::optional<FrameIndex> frame) {
    m_files = std::move(files);
    const bool isPair = m_files.size() > 1;
    m_first = {0, isPair && edits.empty()};
    m_second.reset();
    if (isPair || m_files.front().sides.size() > 1)
        m_second = Pick{m_files.size() - 1, true};
    m_seeksFirstDifference = isPair && !frame;
    m_panel.resetChoices(isPair ? std::nullopt : sideOf(m_first).source->tolerance);
    showSides();
    m_document.open(sideOf(m_first).runnable, {Tuning::of(edits)}, frame.value_or(0));
}

void Comparing::compareWithLast(std::vector<OpenFile> files) {
    // The file's own camera is what is meant, unless the user has edited or driven the rig's.
    const bool isUntouched =
        m_document.run().edits().empty() && m_document.run().recording() == sideOf(m_first).runnable;
    m_files = std::move(files);
    m_second = Pick{m_files.size() - 1, true};
    m_seeksFirstDifference = true;
    m_panel.resetChoices(std::nullopt);
    if (isUntouched) {
        m_first = {0, true};
        m_document.replace(sideOf(m_first).runnable);
    }
    showSides();
    examineSoon();
}

void Comparing::reload(std::vector<OpenFile> files) {
    const RecordingPtr shown = sideOf(m_first).runnable;
    m_files = std::move(files);
    showSides();
    const Side& first = sideOf(m_first);
    // What was driven is not the file's, and stays.
    if (m_document.run().recording() == shown && first.runnable != shown)
        m_document.replace(first.runnable);
    examineSoon();
}

const Side& Comparing::sideOf(Pick pick) const {
    const OpenFile& file = m_files.at(pick.file);
    return file.sides.at(pick.recorded ? 0 : file.sides.size() - 1);
}

std::vector<Comparing::Pick> Comparing::allPicks() const {
    std::vector<Pick> picks;
    for (std::size_t file = 0; file < m_files.size(); ++file) {
        for (const Side& side : m_files[file].sides)
            picks.push_back({file, side.isRecorded()});
    }
    return picks;
}

void Comparing::showSides() {
    const std::vector<Pick> picks = allPicks();
    const auto placeOf = [&](Pick pick) {
        return static_cast<int>(std::ranges::find(picks, Pick{pick.file, sideOf(pick).isRecorded()}) -
                                picks.begin());
    };
    QStringList titles;
    for (const Pick pick : picks)
        titles << titleOf(*sideOf(pick).source);
    m_panel.setSides(titles, placeOf(m_first), m_second ? std::optional(placeOf(*m_second)) : std::nullopt);
}

void Comparing::choose(int first, std::optional<int> second) {
    const std::vector<Pick> picks = allPicks();
    m_second = second ? std::optional(picks.at(*second)) : std::nullopt;
    const Side& was = sideOf(std::exchange(m_first, picks.at(first)));
    const Side& now = sideOf(m_first);
    if (now.runnable != was.runnable)
        m_document.replace(now.runnable);
    examineSoon();
}

void Comparing::forget() {
    m_findings = {};
    Q_EMIT findingsChanged();
}

void Comparing::examineSoon() {
    if (m_document.isOpen() && m_document.run().finished())
        m_pause.start();
}

void Comparing::examineNow() {
    const Run& run = m_document.run();
    if (!run.finished())
        return;
    const bool showsFile = !m_files.empty() && run.recording() == sideOf(m_first).runnable;
    const Side first = showsFile ? sideOf(m_first) : Side{run.recording(), run.recording()};
    const std::optional<Side> second = m_second ? std::optional(sideOf(*m_second)) : std::nullopt;

    CompareOptions options;
    try {
        const ComparePanel::Choices choices = m_panel.choices();
        options = {choices.rules, std::nullopt, choices.findOffset};
        if (choices.offset && second)
            options.rowOffset = toRowOffset(*first.source, *second->source, *choices.offset);
    } catch (const Error& error) {
        m_panel.setReport(toQt(error.what()));
        return;
    }

    const auto known = m_findings.second;
    m_task.start({}, [=, this](const Progress&) {
        std::shared_ptr<const SecondSide> other;
        if (second)
            other = known && known->side.source == second->source ? known : runSecondSide(*second);
        return [this, findings = examine(run, first, other, options)] { adopt(findings); };
    });
}

void Comparing::adopt(Findings findings) {
    m_findings = std::move(findings);
    m_panel.setReport(m_findings.second
                          ? toQt(m_findings.report)
                          : tr("Choose a camera as B, or open another file with File → Compare With."));
    Q_EMIT findingsChanged();
    const auto& comparison = m_findings.comparison;
    const std::optional<Difference> first = comparison ? comparison->first : std::nullopt;
    if (std::exchange(m_seeksFirstDifference, false) && first)
        m_document.setCursor(first->frame);
}

void Comparing::goToDifference(bool forward) {
    if (!m_findings.comparison)
        return;
    const Comparison& comparison = *m_findings.comparison;
    const FrameIndex here = m_document.cursor();
    m_document.setCursor(
        (forward ? comparison.nextDifference(here) : comparison.previousDifference(here)).value_or(here));
}

} // namespace camscope
